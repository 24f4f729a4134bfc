import io
from datetime import time

import openpyxl
import pytest

from florilegium.loaders.tables import read_records, read_rows
from florilegium.schema.errors import InputError
from tests.sources import document, reading, units

COLUMNS = {"source": ("référence",), "note": ()}


def workbook(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        'source,note\n"Genèse 1,1",a;b\n'.encode(),
        'Référence;Note;;\r\n;;;\r\nGenèse 1,1;"a;b";;\r\n'.encode(),
        'sep=;\nMy list, 2024\n\nNote;SOURCE\n"a;b"; Genèse 1,1 \n'.encode("utf-8-sig"),
        "source\tnote\r\nGenèse 1,1\ta;b\r\n".encode("utf-16"),
        workbook(["A title"], [], ["source", "other", "note"], ["Genèse 1,1", 3, "a;b"]),
    ],
    ids=["clean", "French Excel", "title and separator", "Unicode text", "XLSX"],
)
def test_however_it_is_saved_a_table_is_the_same(saved, tmp_path):
    (tmp_path / "list").write_bytes(saved)
    [(_, cells)] = read_records(tmp_path / "list", COLUMNS, required=["source"])
    assert cells == {"source": "Genèse 1,1", "note": "a;b"}


@pytest.mark.parametrize(("encoding", "note"), [("cp1252", "vérifié"), ("mac-roman", "vérifié"), ("cp1253", "λόγου")])
def test_a_code_page_is_read_only_when_it_is_named(encoding, note, tmp_path):
    (tmp_path / "list").write_text(f"source,note\nGn 1,{note}\n", encoding=encoding)
    with pytest.raises(InputError, match=r"line 2: is not UTF-8 text; .*'CSV UTF-8'.*Word.*--encoding"):
        read_rows(tmp_path / "list")
    assert read_records(tmp_path / "list", COLUMNS, ["source"], encoding) == [(2, {"source": "Gn 1", "note": note})]


@pytest.mark.parametrize("saved_as", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_byte_order_mark_outranks_the_named_encoding(saved_as, tmp_path):
    (tmp_path / "list").write_text("λόγου,λόγος\n", encoding=saved_as)
    assert read_rows(tmp_path / "list", "cp1252")[0].cells == ("λόγου", "λόγος")


@pytest.mark.parametrize("encoding", ["greeek", "base64"])
def test_an_unknown_encoding_is_refused(encoding, tmp_path):
    (tmp_path / "list").write_text("a,b\n")
    with pytest.raises(InputError, match=f"'{encoding}' is not an encoding"):
        read_rows(tmp_path / "list", encoding)


@pytest.mark.parametrize(
    ("note", "encoding"),
    [("?????", "ascii"), ("?a? p???", "ascii"), ("?ν ?ρχ?", "cp1253"), ("?? ???? ?? ? ?????", "utf-8-sig")],
)
def test_greek_that_excel_lost_is_refused(note, encoding, tmp_path):
    (tmp_path / "list").write_text(f"source,note\nGn 1,{note}\n", encoding=encoding)
    with pytest.raises(InputError, match=r"line 2: .*Greek was lost when Excel saved it"):
        read_rows(tmp_path / "list", encoding)


@pytest.mark.parametrize(
    ("note", "encoding"), [("really???", "ascii"), ("?????", "utf-8-sig"), ("ἐν ἀρχῇ ?????", "utf-8")]
)
def test_a_scholars_own_question_marks_are_kept(note, encoding, tmp_path):
    (tmp_path / "list").write_text(f"Gn 1,{note}\n", encoding=encoding)
    assert read_rows(tmp_path / "list")[0].cells == ("Gn 1", note)


def test_rows_have_the_lines_at_which_they_start(tmp_path):
    (tmp_path / "list").write_text('a,"b\nc"\n\nd,e\n')
    assert [(row.line, row.cells) for row in read_rows(tmp_path / "list")] == [(1, ("a", "b\nc")), (4, ("d", "e"))]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a,b\n", "line 1: has no header row with the columns 'source'"),
        (b'source\nx\n"y,z\nw', "line 3: is not a valid table"),
        (b"note,source\nx,Gn 1,1", "line 2: has more cells than the header"),
        (b"source,note\nGn 1,1,", "line 2: has more cells than the header"),
        (b"PK\x03\x04..", "not a workbook"),
    ],
)
def test_bad_tables_are_refused(content, cause, tmp_path):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_records(tmp_path / "list", COLUMNS, required=["source"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", 'Gen 1:1\t"ἐν ἀρχῇ, ὁ\nGen 1:2\tθεός"\n'),
        ("a.txt", "Genesis 1.1\tἐν ἀρχῇ, ὁ\nGenesis 1.2\tθεός\n"),
        ("a.csv", "\ufeffréférence;texte\r\nGn 1,1;ἐν ἀρχῇ, ὁ\r\n;\r\nGn 1,2;θεός\r\n"),
        ("a.csv", 'text,verse,chapter,book\n"ἐν ἀρχῇ, ὁ",1,1,GEN\nθεός,2,1,GEN\n'),
        ("a.csv", "book;chapter;verse;text\nGen;1.0;1.0;ἐν ἀρχῇ, ὁ\ngenesis.;1.0;2.0;θεός\n"),
        ("a.csv", 'Gen,1,1,"ἐν ἀρχῇ, ὁ"\nGen,1,2,θεός\n'),
        ("a.csv", 'where,what\nGen 1:1,"ἐν ἀρχῇ, ὁ"\nGen 1:2,θεός\n'),
        ("a.xlsx", workbook(["book", "chapter", "verse", "text"], ["Gen", 1, 1, "ἐν ἀρχῇ, ὁ"], ["Gen", 1, 2, "θεός"])),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "workbook",
)
def test_a_verse_to_a_row(name, content):
    read = document(content, name)
    assert (read.urn, units(read)) == ("urn:cts:greekLit:tlg0527.tlg001.a", {"1.1": "ἐν ἀρχῇ ὁ", "1.2": "θεός"})


def test_each_work_in_a_table_is_a_document():
    read = reading("1 Cor 1:1\tΠαῦλος\nDidache 1.1\tὁδοὶ\n", "a.tsv").documents
    assert [(text.metadata.book, text.metadata.title) for text in read] == [("1CO", "1 Corinthians"), (None, "Didache")]


@pytest.mark.parametrize(
    "content",
    [
        "1.1,ἐν\nἀρχῇ,ἦν\n",
        "1.1,ἐν\n1.2,ἀρχῇ, ἦν\n",
        "ref,text\n1.2,ἀρχῇ, ἦν\n",
        "chapter,verse,text\n,2,ἦν\n",
        "α,ἐν ἀρχῇ ἦν\n1.2,ἀρχῇ\n",
    ],
)
def test_a_row_that_would_lose_words_is_refused(content):
    with pytest.raises(InputError, match=r"a.csv, line \d: "):
        reading(content, "a.csv")


@pytest.mark.parametrize("header", [[], ["reference", "text"]])
@pytest.mark.parametrize("place", [1.10, time(1, 10)])
def test_a_place_that_a_spreadsheet_may_have_changed_is_refused(header, place):
    with pytest.raises(InputError, match=r"line 3: .*format the column as text"):
        reading(workbook(header, ["1.9", "ἐν"], [place, "ἀρχῇ"]), "a.xlsx")


def test_a_cell_is_as_it_was_typed_however_long(tmp_path):
    (tmp_path / "list").write_bytes(workbook(["a_x000D_\nb"]))
    assert read_rows(tmp_path / "list")[0].cells == ("a\r\nb",)
    (tmp_path / "list").write_text(f"a,{'λ' * 200_000}{',' * 5000}", encoding="utf-8")
    assert read_rows(tmp_path / "list")[0].cells == ("a", "λ" * 200_000)
