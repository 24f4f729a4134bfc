import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from florilegium.engine.detection.pasted import pasted_document
from florilegium.engine.detection.pipeline import Detector
from florilegium.engine.detection.suggestion import suggest
from florilegium.schema.passage import Passage
from florilegium.schema.spans import Span
from tests.quoting import LUKE, invented, verses_of, whole

DETECTOR = Detector(whole(LUKE))


def suggested(words, detector=DETECTOR, limit=5):
    text = pasted_document(words)
    return suggest(detector, text, text.whole, limit)


@pytest.mark.parametrize(
    ("words", "verse"),
    [
        ("σταφυλή", "6.44"),
        ("περησεύματως", "6.45"),
        ("ἀποτρυγήσας", "6.44"),
        ("θησαυρκοῦ", "6.45"),
        ("καὶ οὐ", "6.46"),
        ("τὰς σταφυλὰς οὐδείς ποτε ζητεῖ παρὰ ταῖς βάτοις", "6.44"),
    ],
    ids=["inflected", "by sound", "compounded", "misprinted", "stop words", "allusion"],
)
def test_very_little_is_enough(words, verse):
    assert verses_of(suggested(words)[0], LUKE) == [verse]


def test_words_that_no_source_has_get_an_answer_that_is_not_believed():
    (best, *_) = suggested("ὀμφαλοψυχία")
    assert best.score < 0.1


def test_the_quotations_nearby_choose_among_parallels():
    tree, own = (
        "ἕκαστον δένδρον ἐκ τοῦ ἰδίου καρποῦ",
        ("οὐδὲ ἐκ βάτου σταφυλὴν τρυγῶσιν", "περισσεύματος καρδίας λαλεῖ τὸ στόμα"),
    )
    books = [invented(f"book{number}", f"{tree}· {words}") for number, words in enumerate(own)]
    for book, words in zip(books, own, strict=True):
        text = invented("sermon", f"{tree}. Σκοπήσωμεν τοίνυν τὸ ἑξῆς· {words}.")
        finds = suggest(Detector(whole(*books)), text, Passage.between(text.urn, 0, 6), 5)
        assert finds[0].source.document == book.urn


def test_only_the_given_words_are_aligned():
    text = invented("sermon", "ἐξ ἀκανθῶν συλλέγουσιν σῦκα οὐδὲ ἐκ βάτου")
    (best, *_) = suggest(DETECTOR, text, Passage(document=text.urn, spans=(Span(1, 2), Span(3, 4))), 5)
    assert [ours for ours, _ in best.alignment] == [1, 3]


def test_a_source_with_no_verses_gives_only_the_words_quoted():
    page = invented(
        "page", " ".join(["καὶ ἦν ὁ λόγος οὗτος ἐν ἐκείνῳ τῷ καιρῷ"] * 30).replace("ὁ λόγος", "σταφυλὴ βάτου", 1)
    )
    assert suggested("βάτου σταφυλήν", Detector(whole(page)))[0].source.extent == (2, 4)


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([*LUKE.text.words.between(), "ἄλλο,", "ξξξ."]), min_size=1, max_size=70), st.integers(1, 4)
)
def test_suggestions_are_ranked_and_name_each_verse_once(words, limit):
    finds = suggested(" ".join(words), limit=limit)
    assert 1 <= len(finds) <= limit
    assert [find.score for find in finds] == sorted((find.score for find in finds), reverse=True)
    verses = [verse for find in finds for verse in verses_of(find, LUKE)]
    assert len(verses) == len(set(verses))
    for find in finds:
        assert len({theirs for _, theirs in find.alignment}) == len(find.alignment)
        assert {theirs for _, theirs in find.alignment} <= set(find.source.offsets())
