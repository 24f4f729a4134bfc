"""The numbers that are typed among the words."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources import document, reading, units

TWO_LEVELS = {"1.1": "ἀρχή", "1.2": "μέσον", "1.3": "τέλος", "2.1": "πάλιν", "2.2": "ἔτι"}


def cited(text, scheme="main"):
    return units(document(text, "a.txt"), scheme)


@pytest.mark.parametrize(
    "text",
    [
        "(1.) ἀρχή.   (1)\n(2) μέσον. (3) τέλος.\n(2.) πάλιν. (2) ἔτι.   (1)",
        "(1.1) ἀρχή. (2) μέσον. (3) τέλος.\n(2.1) πάλιν. (2) ἔτι.",
        "1.1 ἀρχή\n1.2 μέσον\n1.3 τέλος\n2.1 πάλιν\n2.2 ἔτι",
        "1.1\nἀρχή\n1.2\nμέσον\n1.3\nτέλος\n2.1\nπάλιν\n2.2\nἔτι",
        "1. 1. ἀρχή. 2. μέσον. 3. τέλος.\n2. 1. πάλιν. 2. ἔτι.",
        "1. ἀρχή. 2. μέσον. 3. τέλος.\n2. πάλιν. 2. ἔτι.",
        "1,1. ἀρχή. 2. μέσον. 3. τέλος.\n2,1. πάλιν. 2. ἔτι.",
        "I. ἀρχή. 2 μέσον. 3 τέλος.\nII. πάλιν. 2 ἔτι.",
        "[I] § 1 ἀρχή § 2 μέσον § 3 τέλος.\n[II] § 1 πάλιν § 2 ἔτι",
        "CAPUT PRIMUM\n[1] ἀρχή. [2] μέσον. [3] τέλος.\nCaput II. De fine\n[1] πάλιν. [2] ἔτι.",
        "ΚΕΦΑΛΑΙΟΝ Α΄\n¹ἀρχή ²μέσον ³τέλος\nΚΕΦΑΛΑΙΟΝ Β΄\n¹πάλιν ²ἔτι",
        "ΛΟΓΟΣ Α΄\nαʹ. ἀρχή\nβʹ. μέσον\nγʹ. τέλος\nΛΟΓΟΣ Β΄\nαʹ. πάλιν\nβʹ. ἔτι",
    ],
)
def test_however_they_are_written_the_numbers_are_the_same(text):
    assert cited(text) == TWO_LEVELS


def test_a_title_is_not_the_first_section():
    read = document("ΠΕΡΙ ΑΓΑΠΗΣ\n\n1. ἀρχή.\n\n2. τέλος.", "a.txt")
    assert (units(read), read.metadata.title) == ({"1": "ἀρχή", "2": "τέλος"}, "ΠΕΡΙ ΑΓΑΠΗΣ")
    assert read.text.quote(read.whole.spans) == "ἀρχή. τέλος."


def test_words_before_the_first_number_are_kept():
    assert cited("Ἐν ἀρχῇ\n2. μέσον.\n3. τέλος.") == {"1": "Ἐν ἀρχῇ", "2": "μέσον", "3": "τέλος"}
    assert cited("καὶ τὰ λοιπά.\n7. μέσον.\n8. τέλος.") == {"0": "καὶ τὰ λοιπά", "7": "μέσον", "8": "τέλος"}


def test_sections_may_run_on_across_chapters():
    text = "[1] I. Quo usque. [2] O tempora.\n[3] II. Decrevit senatus.\nIII. Etenim quid. [4] Cupio."
    assert list(cited(text)) == ["1.1", "1.2", "2.3", "3.3", "3.4"]


@pytest.mark.parametrize(
    "text",
    [
        "C. Caesar anno 58 venit et cum 6 legionibus\nL. Pisone consule bellum gessit.",
        "dixit (1) Dominus et fecit (2) caelum\net terram (3) et mare.",
        "natus est anno 354. Obiit anno 430. Scripsit\nLiber primus de his rebus a me scriptus est.",
    ],
)
def test_initials_years_and_the_calls_of_notes_are_no_sections(text):
    read = document(text, "a.txt")
    assert (read.citation.levels, list(units(read))) == (("line",), ["1", "2"])


def test_a_number_in_a_reference_is_no_section():
    assert list(cited("1. ἀρχή (Ps. 1. 2. 3). καὶ πάλιν.\n2. τέλος.")) == ["1", "2"]


def test_a_missing_number_is_reported():
    assert reading("1. α.\n2. β.\n4. γ.", "a.txt").notes == ("the numbers jump from 2 to 4 (line 3)",)


def test_the_pages_of_stephanus_and_bekker():
    assert cited("(17a) ὅτι μὲν\n(b) ὑμεῖς\n(18a) ἐγώ") == {"17a": "ὅτι μὲν", "17b": "ὑμεῖς", "18a": "ἐγώ"}
    bekker = "(1094a) πᾶσα   (1)\nτέχνη\nκαὶ\nπᾶσα\nμέθοδος   (5)\n(1094b) ὁμοίως   (1)"
    assert cited(bekker) == {"1094a.1": "πᾶσα τέχνη καὶ πᾶσα", "1094a.5": "μέθοδος", "1094b.1": "ὁμοίως"}


def test_a_volume_and_page_run_beside_the_chapters():
    text = "(48.623.) αʹ. ἀρχὴ\n(48.624.) καὶ μέσον.\nβʹ. τέλος."
    assert cited(text) == {"1": "ἀρχὴ καὶ μέσον", "2": "τέλος"}
    assert cited(text, "page") == {"623": "ἀρχὴ", "624": "καὶ μέσον τέλος"}


def test_verse_from_the_tlg_keeps_its_line_numbers_and_its_header():
    read = document("Homerus Epic., Ilias (0012: 001)\nBook 2, line 99\n\nἄλλοι\nμέν   (100)\nῥα", "a.txt")
    assert units(read) == {"2.99": "ἄλλοι", "2.100": "μέν", "2.101": "ῥα"}
    assert (read.metadata.author, read.metadata.title) == ("Homerus", "Ilias")


def test_the_tlgs_title_and_preface():
    assert cited("(t.) ΠΡΟΣ ΕΛΛΗΝΑΣ\n(pr.) τάδε.\n(1.1.) ἀρχή.\n(1.2.) τέλος.") == {
        "0": "τάδε",
        "1.1": "ἀρχή",
        "1.2": "τέλος",
    }


def test_on_request_every_line_is_text():
    assert units(document("ΤΙΤΛΟΣ\n7. ἀρχή\n8. τέλος", "a.txt", file_lines=True)) == {
        "1": "ΤΙΤΛΟΣ",
        "2": "ἀρχή",
        "3": "τέλος",
    }


STYLES = [("({}.) ", "({}) "), ("{}. ", "[{}] "), ("Caput {}\n", "{}. "), ("{}. ", "§{} ")]
SENTENCES = st.lists(st.sampled_from(["λόγος", "καὶ", "ἀνθρώπων", "δ’"]), min_size=1, max_size=30).map(" ".join)


@given(
    st.lists(st.lists(SENTENCES, min_size=2, max_size=4), min_size=2, max_size=4),
    st.sampled_from(STYLES),
    st.integers(1, 40),
    st.sampled_from([40, 70, 1000]),
)
def test_any_numbered_text_is_cited_by_its_numbers_wherever_its_lines_break(chapters, style, first, width):
    expected, paragraphs = {}, []
    for chapter, sections in enumerate(chapters, first):
        expected |= {f"{chapter}.{number}": words for number, words in enumerate(sections, 1)}
        numbered = (f"{style[1].format(number)}{words}." for number, words in enumerate(sections, 1))
        paragraphs += (style[0].format(chapter) + " ".join(numbered)).split("\n")
    assert cited("\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)) == expected
