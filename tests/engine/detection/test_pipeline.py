from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from florilegium.engine.detection import pipeline
from florilegium.engine.detection.alignment import align
from florilegium.engine.detection.pipeline import Detector, detect
from florilegium.engine.detection.settings import Feedback, Settings
from florilegium.schema.document import MarkedReference
from florilegium.schema.spans import Span
from tests.quoting import CLEMENT, LUKE, invented, texts_of, verses_of, whole

TREE = "ἕκαστον δένδρον ἐκ τοῦ ἰδίου καρποῦ γινώσκεται"
FIGS = "οὐ γὰρ ἐξ ἀκανθῶν συλλέγουσιν σῦκα"
HEART = "ἐκ περισσεύματος καρδίας"
PROSE = "Σκοπήσωμεν τοίνυν, ἀδελφοί, τὴν τῶν εἰρημένων διάνοιαν."


def sermon(quotation, **metadata):
    return invented("sermon", f"{PROSE} Ἄκουε τί φησιν· {quotation}. Εἶδες τὴν ἀκρίβειαν τοῦ διδασκάλου;", **metadata)


def found(quoting, *sources, feedback=None, **changes):
    return detect(whole(quoting), whole(*sources), Settings.of(**changes), feedback)


def test_a_source_of_three_verses_is_enough():
    (find,) = found(CLEMENT, LUKE)
    assert verses_of(find, LUKE) == ["6.45"]
    assert find.score > 0.5
    pairs = {(CLEMENT.text.words[mine], LUKE.text.words[theirs]) for mine, theirs in find.alignment}
    assert {("θησαυροῦ", "θησαυροῦ"), ("ἀγαθὸν", "ἀγαθόν")} <= pairs


def test_an_authors_own_prose_is_no_quotation():
    assert found(sermon("καὶ ὁ ἄνθρωπος οὐ λέγει τὸ αὐτό"), LUKE) == []


@pytest.mark.parametrize(
    ("quotation", "kind"),
    [
        (FIGS, "verbatim"),
        ("ΟΥ ΓΑΡ ΕΞ ΑΚΑΝΘΩΝ ΣΥΛΛΕΓΟΥΣΙ ΣΥΚΑ", "verbatim"),
        ("οὐ γὰρ ἐξ ἀκανθῶν, φησί, συλλέγουσιν σῦκα", "verbatim"),
        ("σῦκα οὐ συλλέγουσιν ἐξ ἀκανθῶν", "altered"),
        ("ἀκάνθας συλλέγων τις σύκων ἀπορεῖ καὶ βάτους ὡς σταφυλὰς τρυγῶν", "allusion"),
    ],
)
def test_the_bounds_are_exact_and_the_kind_is_named(quotation, kind):
    text = sermon(quotation)
    (find,) = found(text, LUKE, threshold=0.15)
    assert (texts_of([find], text), find.kind) == ([quotation.replace(",", "")], kind)


def test_the_order_can_be_kept():
    text = sermon("ἐκ τοῦ ἰδίου καρποῦ γινώσκεται δένδρον")
    assert [len(found(text, LUKE, order=order)[0].alignment) for order in ("free", "kept")] == [6, 5]


def test_a_repeated_quotation_is_found_twice_and_so_is_a_short_echo():
    text = sermon(f"{FIGS}. Καὶ πάλιν· {FIGS}. Τί ἐστιν· Ἐξ ἀκανθῶν")
    assert texts_of(found(text, LUKE, threshold=0.2), text) == [FIGS, FIGS, "Ἐξ ἀκανθῶν"]


@pytest.mark.parametrize("copies", [2, 6])
def test_parallels_are_one_find_with_ranked_alternatives(copies):
    parallels = [invented(f"parallel{number}", f"{TREE}· {FIGS}") for number in range(copies)]
    (find,) = found(sermon(f"{TREE}· {FIGS}"), *parallels)
    named = [find, *find.alternatives]
    assert {each.source.document for each in named} == {parallel.urn for parallel in parallels}
    assert [each.score for each in named] == sorted((each.score for each in named), reverse=True)
    assert found(sermon(f"{TREE}· {FIGS}"), *parallels, threshold=0.7) == []


@pytest.mark.parametrize("book", ["MAT", "MRK"])
def test_a_commentary_prefers_its_own_book(book):
    gospels = {code: invented(code.lower(), f"{TREE}· {FIGS}", book=code) for code in ("MAT", "MRK")}
    (find,) = found(sermon(FIGS, comments_on=book), *gospels.values())
    assert find.source.document == gospels[book].urn
    assert len(find.alternatives) == 1


@pytest.mark.parametrize("own", [0, 1])
def test_the_book_that_a_text_keeps_to_wins_among_parallels(own):
    peculiar = ["οὐδὲ ἐκ βάτου σταφυλὴν τρυγῶσιν", "ἐκ γὰρ περισσεύματος καρδίας λαλεῖ τὸ στόμα"]
    books = [invented(f"book{number}", f"{words}· {TREE}") for number, words in enumerate(peculiar)]
    finds = found(sermon(f"{peculiar[own]}. {PROSE} Καὶ ἐπάγει· {TREE}"), *books)
    assert [find.source.document for find in finds] == [books[own].urn] * 2


def test_a_work_gives_one_find_in_its_default_edition_unless_another_fits_better():
    default, other = (
        invented("work", f"{TREE}· οὐ τρυγῶσιν ἐξ ἀκανθῶν σῦκα"),
        invented("work", f"{TREE}· {FIGS}", "two"),
    )
    for quotation, source in ((TREE, default), (FIGS, other)):
        (find,) = found(sermon(quotation), default, other)
        assert (find.source.document, find.alternatives) == (source.urn, ())


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_no_source_is_the_work_itself_or_later(preset):
    text = sermon(FIGS, not_before=190, not_after=215)
    assert (
        found(text, text, invented("sermon", FIGS, "two"), invented("later", FIGS, not_before=216), preset=preset) == []
    )
    assert found(text, invented("coeval", FIGS, not_before=215, not_after=250), preset=preset)


def test_an_editors_reference_is_no_evidence():
    marked = replace(sermon(FIGS), marked=(MarkedReference(Span(10, 16), "Lk 6:46"),))
    assert found(marked, LUKE) == found(sermon(FIGS), LUKE)


def test_quotation_marks_and_italics_are_evidence_unless_they_are_ignored():
    plain, printed = (invented("sermon", f"{PROSE} Οὐ γὰρ {words} ταῦτα.") for words in (HEART, f"«{HEART}»"))
    assert found(plain, LUKE) == found(printed, LUKE, marks="ignore") == []
    assert [verses_of(find, LUKE) for find in found(printed, LUKE)] == [["6.45"]]
    assert found(replace(plain, set_off=(Span(9, 12),)), LUKE) == found(printed, LUKE)


def test_latin_quotes_latin():
    verse = "in principio erat Verbum, et Verbum erat apud Deum, et Deus erat Verbum. omnia per ipsum facta sunt"
    text = invented(
        "tractate",
        "Audi quid evangelista dicat: In principio erat uerbum, et uerbum erat apud deum. Quid ergo quaeris?",
        language="lat",
    )
    finds = detect(whole(text, sermon(FIGS)), whole(invented("john", verse, language="lat")))
    assert texts_of(finds, text) == ["In principio erat uerbum et uerbum erat apud deum"]


def test_a_nonquote_is_no_find_alone_but_may_be_part_of_one():
    feedback = Feedback(nonquotes=("οὐκ ἐξ ἀκάνθης", "συλλέγω σῦκον", "οὐ γὰρ ἐξ ἀκανθῶν"))
    assert found(sermon(FIGS), LUKE, feedback=feedback) == []
    assert found(sermon(FIGS), LUKE, feedback=feedback, nonquotes="none")
    text = sermon(f"{TREE}, {FIGS}")
    assert texts_of(found(text, LUKE, feedback=feedback), text) == [f"{TREE} {FIGS}"]


@pytest.mark.parametrize("form", ["ὄλυνθον", "ολυνθον"])
def test_a_corrected_lemma_takes_effect(form):
    text = sermon("οὐ γὰρ ἐξ ἀκανθῶν συλλέγουσιν ὄλυνθον")
    (before,), (after,) = (found(text, LUKE, feedback=each) for each in (None, Feedback(lemmas={form: "σῦκον"})))
    assert len(after.alignment) == len(before.alignment) + 1


def test_only_the_selected_words_take_part():
    text = sermon(f"{TREE}. {PROSE} {FIGS}")
    first, second = found(text, LUKE)
    (find,) = detect([(text, [Span(first.quoting.extent.stop, len(text.text))])], whole(LUKE))
    assert (find.quoting, find.source) == (second.quoting, second.source)
    assert detect(whole(text), [(LUKE, [LUKE.citation.by_coordinates["6", "46"].span])]) == []


def test_blocks_neither_lose_nor_double_a_find(monkeypatch):
    text = invented("long", f"{PROSE} Φησίν· {TREE}. " * 150)
    monkeypatch.setattr(pipeline, "BLOCK", 333)
    assert texts_of(found(text, LUKE, max_words=20), text) == [TREE] * 150


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_copied_book_is_found_whole(monkeypatch, preset):
    words = " ".join(map("".join, product("βγδκλμπρτφ", "αεου", "βγδκλμπρτφ", "αεου", "ζξψ")))
    copy = invented("copy", words)
    monkeypatch.setattr(pipeline, "BLOCK", 1700)
    finds = found(copy, invented("book", words), preset=preset)
    assert [offset for find in finds for offset in find.quoting.offsets()] == list(range(len(copy.text)))
    assert len(finds) == 1 or preset == "paper"


def test_a_documents_finds_do_not_depend_on_the_others():
    assert detect(whole(sermon(FIGS), CLEMENT), whole(LUKE)) == found(sermon(FIGS), LUKE) + found(CLEMENT, LUKE)


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize("repeats", [1, 10, 2000])
def test_one_repeated_phrase_gives_no_more_finds_than_phrases(preset, repeats):
    text = invented("litany", f"{FIGS}. " * 2000)
    assert len(found(text, invented("source", f"{FIGS}. " * repeats), preset=preset)) <= 2000


WORDS = st.sampled_from([*LUKE.text.words.between(0, 25), "φησί·", "ἄλλο.", "τι,"])
DETECTORS = [Detector(whole(LUKE), Settings.of(preset, threshold=0)) for preset in ("default", "paper")]


@examples(max_examples=60)
@given(st.lists(WORDS | st.just(TREE), min_size=1, max_size=30), st.sampled_from(DETECTORS))
def test_finds_are_in_order_apart_and_hold_their_alignments(words, detector):
    text = invented("random", " ".join(words))
    (finds,) = detector.search(whole(text))
    stop = 0
    for find in finds:
        assert stop <= find.quoting.extent.start < find.quoting.extent.stop <= len(text.text)
        assert 0 <= find.score <= 1
        assert find.alignment
        assert {mine for mine, _ in find.alignment} <= set(find.quoting.offsets())
        assert {theirs for _, theirs in find.alignment} <= set(find.source.offsets())
        stop = find.quoting.extent.stop


def test_align_gives_the_shared_words_of_two_passages():
    text = sermon("ἐκ τοῦ ἰδίου καρποῦ ΓΙΝΩΣΚΕΤΑΙ δένδρον")
    aligned = align(text, text.whole.spans, LUKE, LUKE.whole.spans)
    assert texts_of([aligned], text) == ["ἐκ τοῦ ἰδίου καρποῦ ΓΙΝΩΣΚΕΤΑΙ δένδρον"]
    assert [theirs for _, theirs in aligned.alignment] == [3, 4, 5, 6, 7, 2]
    assert (aligned.kind, aligned.source.extent) == ("altered", (2, 8))
    assert align(text, [Span(0, 7)], LUKE, [Span(0, 19)]) is None


def test_align_passes_over_a_long_omission():
    text = sermon(f"{TREE}, ἐκ γὰρ περισσεύματος καρδίας λαλεῖ τὸ στόμα")
    assert len(align(text, text.whole.spans, LUKE, LUKE.whole.spans).alignment) == 14


def test_marks_give_the_bounds_where_the_edges_are_reworded():
    words = "ἀπὸ τριβόλων ἢ ἐξ ἀκανθῶν συλλέγουσιν σῦκα οἱ γεωργοῦντές ποτε"
    text = invented("sermon", f"{PROSE} Οὐ γὰρ «{words}» οὐδὲ ζητοῦσιν ταῦτα πάντα.")
    assert texts_of(found(text, LUKE), text) == [words]


def test_a_long_quotation_is_whole_though_its_source_repeats_itself():
    # Matthew 25:34-39, and Clement's wording of it, in which the later verses compete for the earlier words.
    opening = (
        "δεῦτε, οἱ εὐλογημένοι τοῦ πατρός μου, κληρονομήσατε τὴν ἡτοιμασμένην ὑμῖν βασιλείαν ἀπὸ καταβολῆς κόσμου."
    )
    close = (
        "ἠσθένησα καὶ ἐπεσκέψασθέ με, ἐν φυλακῇ ἤμην καὶ ἤλθατε πρός με. τότε ἀποκριθήσονται αὐτῷ οἱ δίκαιοι λέγοντες· "
        "κύριε, πότε σε εἴδομεν πεινῶντα καὶ ἐθρέψαμεν, ἢ διψῶντα καὶ ἐποτίσαμεν; πότε δέ σε εἴδομεν ξένον καὶ "
        "συνηγάγομεν, ἢ γυμνὸν καὶ περιεβάλομεν; πότε δέ σε εἴδομεν ἀσθενοῦντα ἢ ἐν φυλακῇ καὶ ἤλθομεν πρός σε"
    )
    fed = "ἐπείνασα γὰρ καὶ ἐδώκατέ μοι φαγεῖν,"
    verses = f"{fed} ἐδίψησα καὶ ἐποτίσατέ με, ξένος ἤμην καὶ συνηγάγετέ με, γυμνὸς καὶ περιεβάλετέ με,"
    reworded = (
        f"{fed} καὶ ἐδίψησα καὶ ἐδώκατέ μοι πιεῖν. καὶ ξένος ἤμην καὶ συνηγάγετέ με. γυμνὸς ἤμην καὶ ἐνεδύσατέ με,"
    )
    matthew, text = invented("matthew", f"{opening} {verses} {close}"), sermon(f"{opening} {reworded} {close}")
    (find,) = found(text, matthew)
    assert (find.quoting.extent, find.source) == ((10, len(text.text) - 5), matthew.whole)


@pytest.mark.parametrize(
    ("language", "verse", "spelt"),
    [
        ("grc", FIGS, "οὐ γὰρ ἐξ ἀκανθῶν σιλέγουσην σῦκα"),
        ("lat", "cælum et terram ejus implevit hypocrita", "caelum et terram eius inpleuit ipocrita"),
    ],
)
def test_words_match_however_a_scribe_spelt_them(language, verse, spelt):
    text, source = invented("sermon", spelt, language=language), invented("bible", verse, language=language)
    assert len(found(text, source)[0].alignment) == 6
