"""What comes with a text that is copied from a page."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from florilegium.schema.errors import InputError
from florilegium.text.tokens import words_in
from tests.sources import document, left_out, marks, reading, units, words

GREEK_PAGES = """42 Origenes.
1. Ἀρχὴ σοφίας «φόβος κυ-
ρίου»¹, σύνεσις δὲ ἀγαθὴ2 πᾶσι. 2. Ὁ ἀγαθὸς
5 ἄνθρωπος προ-

1 Prov. 1,7  2 vgl. Ps 110,10
3 σοφίας AB : σοφία C | 5 ἄνθρωπος om. B,
ὁ γὰρ ἀνήρ

\fDe oratione. 43
φέρει τὸ ἀγαθόν.
"""
LATIN_PAGES = """8 S. AUGUSTINI
1. Magnus es, domine, et lauda-
bilis ualde. 2. Et illa scripsi,
5 quae in-
2] Ps. 144, 3. 4] cf. Rom. 10, 14.
1 magnus] magna FV 2 ualde om. S
CONFESSIONUM LIB. I. 9
uocant te.
"""


def test_the_pages_of_a_greek_edition():
    read = document(GREEK_PAGES, "a.txt")
    assert units(read) == {
        "1": "Ἀρχὴ σοφίας φόβος κυρίου σύνεσις δὲ ἀγαθὴ πᾶσι",
        "2": "Ὁ ἀγαθὸς ἄνθρωπος προφέρει τὸ ἀγαθόν",
    }
    assert read.text.quote([read.citation.leaves[0].span]) == "Ἀρχὴ σοφίας «φόβος κυρίου», σύνεσις δὲ ἀγαθὴ πᾶσι."
    assert left_out(GREEK_PAGES, "a.txt") == {"apparatus": 2, "note": 1, "page_mark": 1, "running_head": 2}


def test_the_pages_of_a_latin_edition():
    read = document(LATIN_PAGES, "a.txt")
    assert units(read) == {"1": "Magnus es domine et laudabilis ualde", "2": "Et illa scripsi quae inuocant te"}


def test_a_note_may_stand_under_its_number():
    assert words(document("ὁ λό-\n\n7\nMt 19, 21.\n8\nτοῦτο S : τούτων Ghisler\n\n17\nγος ἦν", "a.txt")) == "ὁ λόγος ἦν"


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("ἐγέ\u00ad\nνετο δι¬\nδάσκαλος ἄκου\u2011\nσον λό\ufffeγος", "ἐγένετο διδάσκαλος ἄκουσον λόγος"),
        ("\u2206αυίδ \u2126σηέ \u00b5έγας θε\u200bός λό\u00adγος", "Δαυίδ Ωσηέ μέγας θεός λόγος"),
        ("\ufb01lius o\ufb03cium", "filius officium"),
        ("πα-τρός, λόγος-καὶ, ἐγώ-σύ", "πατρός λόγος καὶ ἐγώ σύ"),
        ("ζωὴ [a]ἦν ᵃφῶς", "ζωὴ ἦν φῶς"),
        ("εὐ|f. 12r|δαιμονία [PG 48, 1081] καὶ (fol. 7ra) ὁ [123v] ⟦fol. 9⟧ [λόγος]", "εὐδαιμονία καὶ ὁ λόγος"),
    ],
)
def test_words_come_whole_out_of_a_pdf(pasted, expected):
    assert words(document(pasted, "a.txt")) == expected


@pytest.mark.parametrize(
    "dialogue",
    [
        "ΣΩ. Πόθεν ἥκεις; ΚΡ. Ἐξ ἀγορᾶς.\nΣΩ. Καλῶς.",
        "{ΣΩ.} Πόθεν ἥκεις;\nἘξ ἀγορᾶς. Καλῶς.",
        "ΣΩΚΡΑΤΗΣ\nΠόθεν ἥκεις;\nΚΡΙΤΩΝ\nἘξ ἀγορᾶς.\nΣΩΚΡΑΤΗΣ\nΚαλῶς.",
    ],
)
def test_speakers_are_not_text(dialogue):
    assert words(document(dialogue, "a.txt")) == "Πόθεν ἥκεις Ἐξ ἀγορᾶς Καλῶς"


@pytest.mark.parametrize("original", ["ἐν ἀρχῇ ἦν ὁ λόγος καὶ ὁ λόγος", "In principio erat Verbum et Verbum"])
@pytest.mark.parametrize(
    "translation",
    [
        "In the beginning was the Word.",
        "Im Anfang war das Wort.",
        "Au commencement était la Parole.",
        "Il Verbo è presso di lui.",
    ],
)
def test_a_translation_between_the_lines_is_not_text(original, translation):
    text = f"{original}\n{translation}\n{original}"
    assert units(document(text, "a.txt")) == {"1": original, "3": original}
    assert left_out(text, "a.txt") == {"other_language": 1}


def test_latin_that_stands_for_lost_greek_is_kept_with_a_note():
    latin = "in his ergo state et domini exemplar sequimini firmi in fide et immutabiles"
    read = reading(f"παρακαλῶ οὖν πάντας ὑμᾶς πειθαρχεῖν τῷ λόγῳ τῆς δικαιοσύνης\n{latin}", "a.txt")
    assert units(read.documents[0])["2"] == latin
    assert "lines in Latin (1) are kept" in read.notes[0]


def test_a_reference_from_the_margin_is_not_text():
    read = document("ἐν ἀρχῇ ἦν Jn 1,1\nὁ λόγος (Ματθ. 5, 3)", "a.txt")
    assert marks(read) == [("ἐν ἀρχῇ ἦν", "Jn 1,1"), ("ὁ λόγος", "Ματθ. 5, 3")]
    assert words(read) == "ἐν ἀρχῇ ἦν ὁ λόγος"


WORDS = ["λόγος", "verbum", "the", "ΣΩ.", "CAPUT", "om.", "A", "Mt 5,3", "(ibid.)"]
NUMBERS = ["I.", "1.", "2", "5", "(2)", "(1.)", "1.1", "(17a)", "(b)", "αʹ.", "²", "(t.)", "   (5)\n"]
FRAGMENTS = st.sampled_from([*WORDS, *NUMBERS, *"][(§«»\t\n\f", "\n\n"])


@given(st.lists(FRAGMENTS, max_size=30).map(" ".join))
def test_any_paste_is_read_or_refused_with_a_cause(text):
    try:
        documents = reading(text, "a.txt").documents
    except InputError as error:
        assert error.cause
        return
    for read in documents:
        assert set(read.text.words.values) <= set(words_in(text))
        assert all(0 <= mark.span.start < mark.span.stop <= len(read.text) for mark in read.marked)


def test_decomposed_accents_make_no_difference():
    text = f"Κεφάλαιον 3\n{GREEK_PAGES} εὐ[fol. 5]δαιμονία πά-λιν (Ἰω. 1,1)"
    decomposed = document(unicodedata.normalize("NFD", text), "a.txt")
    composed = {place: unicodedata.normalize("NFC", words) for place, words in units(decomposed).items()}
    assert composed == units(document(text, "a.txt"))
    assert composed["3.2"].endswith("εὐδαιμονία πάλιν")


@pytest.mark.parametrize("word", ["λόγος", "verbum"])
@pytest.mark.parametrize("number", ["{}.", "[{}]"])
def test_footnotes_that_are_numbered_like_sections_are_not_sections(word, number):
    notes = f"{number.format(1)} Ps. 144, 3.\n{number.format(2)} Cf. II Cor. 4, 10."
    read = document(f"1. {word}[1].\n2. {word}2.\n\n{notes}\n\n3. {word}.", "a.txt")
    assert units(read) == dict.fromkeys("123", word)
    assert read.text.quote(read.whole.spans) == f"{word}. {word}. {word}."
