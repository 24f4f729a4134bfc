import pytest

from florilegium.loaders.reading import read
from florilegium.loaders.samples import demo_paths
from florilegium.loaders.sources import discover
from florilegium.schema.errors import InputError
from tests.sources import document, marks, reading, units, words

CLEAN = "ἐν ἀρχῇ ἦν ὁ λό-\nγος, καὶ\nθεὸς ἦν.\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        "\n \n" + CLEAN.replace("\n", "\n\n"),
    ],
)
def test_however_it_is_saved_plain_text_is_the_same(saved):
    text = document(saved, "My homily.txt")
    assert units(text) == {"1": "ἐν ἀρχῇ ἦν ὁ λόγος", "2": "καὶ", "3": "θεὸς ἦν"}
    assert text.text.gaps.between() == document(CLEAN, "a.txt").text.gaps.between()
    assert (text.urn, text.metadata.title, text.metadata.author) == ("urn:cts:local:My-homily", "My homily", None)


def test_the_language_is_that_of_the_letters():
    assert document("in principio erat verbum λόγος", "a.txt").metadata.language == "lat"
    assert not reading("Notes on the text of the homilies", "a.txt").documents
    assert document("the word", "a.txt", language="lat").metadata.language == "lat"


def test_editors_references_are_not_words():
    text = document("φησὶ „γενηθήτω φῶς“ (Gen. 1, 3) καὶ", "a.txt")
    assert (words(text), marks(text)) == ("φησὶ γενηθήτω φῶς καὶ", [("γενηθήτω φῶς", "Gen. 1, 3")])


@pytest.mark.parametrize("beta", ["e)n a)rxh=| h)=n o( lo/gos", "E)N A)RXH=| H)=N O( LO/GOS"])
def test_beta_code_needs_its_option(beta):
    assert words(document(beta, "a.txt", beta_code=True)) == "ἐν ἀρχῇ ἦν ὁ λόγος"
    with pytest.raises(InputError, match="--beta-code"):
        reading(beta, "a.txt")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("λογος".encode("cp1253"), "save it as UTF-8"),
        ("", "has no words"),
        ("1, 2.", "has no words"),
        ("%PDF-1", "not a text"),
    ],
)
def test_what_is_not_text_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        reading(content, "a.txt")


OUTLINE = """Quis dives salvetur, by Clement of Alexandria
...
chapter 42
paragraph 1
line 1: Ἵνα δὲ
line 2: σωτηρίας
paragraph 2
line 1: ἐπειδὴ
...
"""
XML = """<work title="Quis dives salvetur" author="Clement of Alexandria">...<chapter num="42"><paragraph num="1">
<line num="1"><word num="1">Ἵνα</word><word num="2">δὲ</word></line><line num="2"><word num="1">σωτηρίας</word></line>
</paragraph><paragraph num="2"><line num="1"><word num="1">ἐπειδὴ</word></line></paragraph></chapter></work>"""


@pytest.mark.parametrize(("content", "name"), [(OUTLINE, "a.txt"), (XML, "a.xml")])
def test_the_two_forms_of_the_paper(content, name):
    text = document(content, name)
    assert units(text) == {"42.1.1": "Ἵνα δὲ", "42.1.2": "σωτηρίας", "42.2.1": "ἐπειδὴ"}
    assert text.citation.levels == ("chapter", "paragraph", "line")
    assert (text.metadata.title, text.metadata.author) == ("Quis dives salvetur", "Clement of Alexandria")


def test_the_demo_texts():
    *books, sample = (text for source in discover(demo_paths()) for text in read(source).documents)
    assert len({book.metadata.book for book in books}) == 27
    assert sample.metadata.work_ids == ("tlg0555.tlg006",)
    fourth, fifth = (units(sample)[f"17.1.{line}"].split() for line in (4, 5))
    assert fourth[7:] + fifth[:2] == ["πεπεδημένος", "γῆ", "ὢν", "καὶ", "εἰς"]


def test_an_elision_in_beta_code_is_no_sign_of_length():
    assert words(document("di' h(me/ras", "a.txt", beta_code=True)) == "δι’ ἡμέρας"
