import pytest

from florilegium.schema.errors import InputError
from tests.sources import document, left_out, marks, reading, units, words
from tests.word_files import call, heading, lists, paragraph, run, table, text_box, word_file

ITALIC, RAISED = "<w:i/>", '<w:vertAlign w:val="superscript"/>'


def read(*body, **parts):
    return document(word_file(*body, **parts), "homily.docx")


def field(mark):
    return f'<w:r><w:fldChar w:fldCharType="{mark}"/></w:r>'


@pytest.mark.parametrize(
    "content",
    [
        ("ὁ λ", "όγ", "ος ἦν"),
        ("ὁ ", f"<w:ins>{run('λόγος')}</w:ins><w:del><w:r><w:delText>νόμος</w:delText></w:r></w:del>", " ἦν"),
        (f"<w:moveFrom>{run('ἦν ')}</w:moveFrom>", "ὁ λόγος", f"<w:moveTo>{run(' ἦν')}</w:moveTo>"),
        ("ὁ λό", text_box("σχόλιον"), "γος ἦν"),
        ("ὁ λόγος", run(" κρυπτός", "<w:vanish/>"), run(" νόθος", "<w:strike/>"), run(" ἦν", '<w:strike w:val="0"/>')),
        (
            "ὁ ",
            field("begin"),
            "<w:r><w:instrText>REF x</w:instrText></w:r>",
            "κῶδιξ",
            field("separate"),
            "λόγος",
            field("end"),
            " ἦν",
        ),
        ("ὁ λό", "<w:r><w:softHyphen/></w:r>", "γος", "<w:r><w:br/></w:r>", f"<w:hyperlink>{run('ἦν')}</w:hyperlink>"),
        ("ὁ λόγος", run("a", RAISED), " ἦν", run("12", RAISED)),
    ],
    ids=["runs", "tracked", "moved", "text box", "hidden", "field", "breaks", "typed calls"],
)
def test_the_text_is_what_word_shows_with_all_changes_accepted(content):
    assert words(read(paragraph(*content))) == "ὁ λόγος ἦν"


def test_a_paragraph_whose_mark_is_deleted_joins_the_next_and_takes_no_number():
    joined = paragraph("ὁ λό", listed=(1, 0), properties="<w:rPr><w:del/></w:rPr>")
    text = read(
        joined, paragraph("γος", listed=(1, 0)), paragraph("ἦν", listed=(1, 0)), numbering=lists(("decimal", "%1."))
    )
    assert units(text) == {"1": "ὁ λόγος", "2": "ἦν"}


def test_automatic_numbers_are_counted_as_word_counts_them():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    others = "".join(
        f'<w:num w:numId="{id_}"><w:abstractNumId w:val="0"/>{more}</w:num>' for id_, more in ((2, ""), (3, restart))
    )
    places = [(1, 0), (1, 1), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (3, 0), (3, 1)]
    body = (paragraph("λόγος" * depth, listed=(id_, depth)) for id_, depth in places)
    numbering = lists(("upperRoman", "%1."), ("decimal", "%1.%2"), start=3, others=others)
    assert list(units(read(*body, numbering=numbering))) == ["3.1", "3.2", "4.1", "7.1", "8.1"]


def test_bullets_are_no_numbers():
    text = read(paragraph("α", listed=(1, 0)), paragraph("β", listed=(1, 0)), numbering=lists(("bullet", "•")))
    assert (text.citation.levels, units(text)) == (("paragraph",), {"1": "α", "2": "β"})


def test_headings_and_typed_numbers_give_the_citation():
    text = read(
        paragraph("Περὶ ἀγάπης", style="Title"),
        heading("Introduction"),
        paragraph("This is the text of the homily."),
        heading("Text"),
        heading("Caput IV. De caritate", 2),
        paragraph("1. ἀρχὴ σοφίας. 2. φόβος κυρίου."),
        heading("Caput V", 2),
        paragraph(run("1", RAISED), "σύνεσις ἀγαθή. ", run("2", RAISED), "πᾶσι."),
    )
    assert units(text) == {"4.1": "ἀρχὴ σοφίας", "4.2": "φόβος κυρίου", "5.1": "σύνεσις ἀγαθή", "5.2": "πᾶσι"}
    assert (text.metadata.title, text.citation.levels) == ("Περὶ ἀγάπης", ("chapter", "section"))


def test_a_heading_may_be_numbered_automatically():
    body = heading("Περὶ ἀγάπης", listed=(1, 0)), paragraph("α"), heading("Περὶ πίστεως", listed=(1, 0)), paragraph("β")
    text = read(*body, numbering=lists(("decimal", "Homily %1"), start=17))
    assert (text.citation.levels, units(text)) == (("homily",), {"17": "α", "18": "β"})


def test_headings_with_no_number_are_counted_unless_the_sections_run_on():
    first, second = heading("De laude"), heading("De fide")
    assert list(units(read(first, paragraph("α"), second, paragraph("β")))) == ["1", "2"]
    assert list(units(read(first, paragraph("1. α. 2. β."), second, paragraph("1. γ.")))) == ["1.1", "1.2", "2.1"]
    assert list(units(read(first, paragraph("1. α. 2. β."), second, paragraph("3. γ.")))) == ["1", "2", "3"]


def test_footnotes_are_not_text_but_their_references_are_kept():
    body = paragraph(
        *("φησὶ γὰρ «ἐν ἀρχῇ»", call(1), " καὶ ", run("οὗτος ἦν", ITALIC), ".", call(2)),
        *(" ταῦτα μὲν", call(3), " οὖν οὕτως", call(4), call(5)),
    )
    notes = ["Jn 1,1.", "Ibid. 2", "μὲν A : δὲ B", "Smith 1990, 23, compares Gen 1:1.", "Jones 2001, 4."]
    text = read(body, notes=notes)
    assert marks(text) == [("ἐν ἀρχῇ", "Jn 1,1"), ("οὗτος ἦν", "Jn 1, 2"), ("ταῦτα μὲν οὖν οὕτως", "Gen 1:1")]
    assert [(mark.bounded, mark.allusion) for mark in text.marked] == [(True, False), (True, False), (False, True)]
    assert text.set_off == ((5, 7),)
    assert left_out(word_file(body, notes=notes), "a.docx") == {"note": 5}


def test_italics_set_nothing_off_in_a_heading_or_a_wholly_italic_text():
    assert not read(paragraph(run("ἐν ἀρχῇ ἦν", ITALIC))).set_off
    assert not read(paragraph(run("ἀρχή", ITALIC), style="Heading1"), paragraph("ἐν ἀρχῇ ἦν")).set_off


def test_a_table_with_a_translation_beside_the_text():
    rows = ("§", "Text", "Translation"), ("7", "ἐν ἀρχῇ", "In the beginning"), ("8", "οὗτος ἦν", "Hoc erat")
    assert units(read(table(*rows))) == {"7": "ἐν ἀρχῇ", "8": "οὗτος ἦν"}


def test_verses_in_word_are_an_edition_of_their_book():
    assert read(paragraph("Jn 1:1\tἐν ἀρχῇ"), paragraph("Jn 1:2\tοὗτος ἦν")).metadata.book == "JHN"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (word_file(paragraph("ὁ λόγος ", run("lovgo", '<w:rFonts w:ascii="Graeca"/>'))), r"paragraph 1 .*legacy font"),
        (word_file(paragraph("α", text_box("ἐν ἀρχῇ ἦν ὁ λόγος"))), "most of its words in text boxes"),
        (word_file(paragraph("α"), "<w:altChunk/>"), "embedded from another file"),
        (word_file(paragraph("α"))[:900], "not a Word file that can be read"),
        (word_file(), "has no words"),
    ],
    ids=["legacy font", "text boxes", "embedded", "damaged", "empty"],
)
def test_what_would_lose_words_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        reading(content, "a.docx")


def test_numbers_that_are_typed_into_an_automatic_list_go_on_from_it():
    body = paragraph("α.", listed=(1, 0)), paragraph("β.", listed=(1, 0)), paragraph("3. γ."), paragraph("4. δ.")
    assert units(read(*body, numbering=lists(("decimal", "%1.")))) == {"1": "α", "2": "β", "3": "γ", "4": "δ"}


def test_a_paragraph_may_hold_only_the_call_of_a_note():
    assert words(read(paragraph("ὁ λόγος 5"), paragraph(call(1)), notes=["Jn 1,1"])) == "ὁ λόγος"
