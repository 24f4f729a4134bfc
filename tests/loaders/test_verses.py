"""A verse to a line or to a row."""

import pytest

from florilegium.schema.errors import InputError
from florilegium.schema.reference import Numbering
from tests.sources import document, left_out, reading, units

JOHN = {"1.1": "ἐν ἀρχῇ ἦν", "1.2": "οὗτος ἦν"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "John 1:1 ἐν ἀρχῇ ἦν\nJohn 1:2 οὗτος ἦν"),
        ("a.txt", "ΚΑΤΑ ΙΩΑΝΝΗΝ\nJn 1,1 ἐν ἀρχῇ\nἦν\nJn 1,2\nοὗτος ἦν"),
        ("a.txt", "John\u00a01:1\u00a0ἐν ἀρχῇ ἦν\nJohn 1:2 οὗτος ἦν"),
        ("a.txt", "BGT John 1:1 ἐν ἀρχῇ ἦν\n 2 οὗτος ἦν"),
        ("a.txt", "John 1:1 ἐν ἀρχῇ ἦν ²οὗτος ἦν"),
        ("John.txt", "1:1 ἐν ἀρχῇ ἦν\n1:2 οὗτος ἦν"),
        ("a.tsv", "Joan. I, 1\tἐν ἀρχῇ ἦν\nJoan. I, 2\tοὗτος ἦν"),
        ("a.tsv", "Jn 1:1\tἐν ἀρχῇ ἦν\tIn the beginning\nJn 1:2\tοὗτος ἦν\t"),
        ("a.tsv", "Jn 1:1\tIn principio erat\tἐν ἀρχῇ ἦν\nJn 1:2\tHoc erat\tοὗτος ἦν"),
        ("a.csv", "ref,text,greek\nJn 1:1,In the beginning was,ἐν ἀρχῇ ἦν\nJn 1:2,He was,οὗτος ἦν"),
        ("a.csv", "Libro;Capitolo;Versetto;Testo\nJohn;1;1;ἐν ἀρχῇ ἦν\nJohn;1;2;οὗτος ἦν"),
        ("JOH.csv", "chapter,verse,text\n1,1,ἐν ἀρχῇ {NA ἀρχῇ > ἀρχαῖς } ἦν\n1,2,οὗτος ἦν"),
    ],
)
def test_however_they_are_laid_out_the_verses_are_the_same(name, content):
    read = document(content, name)
    assert (read.metadata.book, units(read)) == ("JHN", JOHN)


def test_the_column_of_a_translation_is_counted():
    assert left_out("Jn 1:1\tἐν ἀρχῇ\tIn the beginning", "a.tsv") == {"column": 1}


def test_bridged_verses_are_one_unit():
    assert units(document("Jn 1:1\tἐν\nJn 1:2-3\tοὗτος", "a.tsv")) == {"1.1": "ἐν", "1.2_3": "οὗτος"}


def test_a_file_is_a_biblical_book_by_its_name_only_if_it_has_verses():
    assert "edition of Daniel, by its name" in reading("1:1 ἐν ἔτει\n1:2 καὶ", "Daniel.txt").notes[0]
    assert document("1.1 ἐν ἔτει\n1.2 καὶ", "Daniel.txt").metadata.book is None
    assert document("1:1 ἐν ἔτει\n1:2 καὶ", "Daniel.txt", title="In Danielem").metadata.book is None


def test_a_commentary_by_verses_is_not_an_edition_of_its_book():
    read = document("".join(f"Mt 5,{verse} {'λόγος ' * 80}\n" for verse in (3, 4)), "catena.txt")
    assert (read.metadata.book, read.metadata.comments_on, list(units(read))) == (None, "MAT", ["5.3", "5.4"])


def test_tesserae():
    read = document("<hom. il. 1.1>\tμῆνιν\n<hom. il. 1.2>\tοὐλομένην\n<hom. il. 2.1>\tἄλλοι", "a.tess")
    assert (read.citation.levels, units(read)) == (
        ("book", "line"),
        {"1.1": "μῆνιν", "1.2": "οὐλομένην", "2.1": "ἄλλοι"},
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,b,c,v,t\n1001001,1,1,1,ἐν ἀρχῇ", "columns id, b, c, v, t, which are not recognised"),
        ("1001001,1,1,1,ἐν ἀρχῇ", "4 columns of numbers"),
        ("count,word\n45,λόγος\n12,θεός", "not recognised"),
        ("book,Kapitelnummer,verse,text\nGen,3,1,ἐν ἀρχῇ", "do not give whole places"),
        ("Jn 1:1\tἐν ἀρχῇ\tἐν ἀρχαῖς", "2 columns of words"),
        ("quoting,source\nQuis dives 17.2,Lk 6:45", "list of quotations"),
        ("Jud 1:1\tκαὶ ἐγένετο", "'Jud' may be .* or .*; write the book's name in full"),
    ],
)
def test_a_table_is_not_read_by_position_into_nonsense(content, cause):
    with pytest.raises(InputError, match=cause):
        reading(content, "a.csv")


def test_the_clementine_vulgate():
    file = "1:1 <Prologus>Et factum est : [<Aleph>Quomodo sedet/ sola ;/\n1:2 <Beth>C\x9cpit plorare.]\\\n"
    read = document(file, "Lam.lat")
    assert units(read) == {"1.0": "Et factum est", "1.1": "Quomodo sedet sola", "1.2": "Cœpit plorare"}
    assert read.text.quote(read.whole.spans) == "Et factum est: Quomodo sedet sola; Cœpit plorare."
    assert (read.metadata.book, read.metadata.numbering, read.metadata.language) == ("LAM", Numbering.VULGATE, "lat")
    assert [document("1:1 Verba", f"{name}.lat").metadata.book for name in ("Neh", "Jud", "1Rg")] == [
        "NEH",
        "JUD",
        "1SA",
    ]


def test_the_byzantine_text_is_known_by_its_folder():
    metadata = document("chapter,verse,text\n1,1,ἐν ἀρχῇ", "byzantine/JOH.csv").metadata
    assert (metadata.urn, metadata.edition) == ("urn:cts:greekLit:tlg0031.tlg004.byzantine", "Byzantine text")


def test_a_hyphen_between_two_whole_words_of_a_verse_is_a_dash():
    text = document("chapter,verse,text\n1,14,ἐν ἡμῖν- ὁ μονο- γενής", "JOH.csv").text
    assert text.words.between() == ["ἐν", "ἡμῖν", "ὁ", "μονογενής"]
