"""The apparatus in each format, and the index in Word and LaTeX."""

import json
import shutil
import subprocess
import zipfile

import docx
import pytest
from lxml import etree, html

import florilegium as fl
from florilegium.reports.quotations.publishing import publication_html
from tests.library import HOMILY
from tests.scripture import LORD, TREASURE, rows_of, stock

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
TITLE = r"\input{x} $5 & 10% #1 a_b ^^5c ~ -- <w:p> &amp; </style>"


@pytest.fixture
def ids(store, put):
    """One valid entry with three sources, another inside it, and a suggestion."""
    treasure, lord = stock(store, put, TREASURE, LORD)
    fl.validate(store, treasure)
    fl.add(store, treasure, "cf. Mt 12:35; Eur. fr. 638", valid=True)
    fl.add(store, "Homily 1 w12-13", "Ps 22:1", valid=True)
    return treasure, lord


def part(path, name):
    with zipfile.ZipFile(path) as package:
        return etree.fromstring(package.read(f"word/{name}.xml"))


def paragraphs(path):
    return [(each.style.name, each.text.replace("\xa0", " ")) for each in docx.Document(path).paragraphs]


def printed(*command, folder):
    """The text of the PDF that a program makes, page by page."""
    if not (shutil.which(command[0]) and shutil.which("pdftotext")):
        pytest.skip(f"needs {command[0]} and pdftotext")
    subprocess.run(command, cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    text = subprocess.run(["pdftotext", "-raw", "out.pdf", "-"], cwd=folder, check=True, capture_output=True).stdout
    return " ".join(text.decode().split())


def test_an_entry_has_its_place_its_words_and_its_sources_in_their_order(store, ids, run, tmp_path):
    assert run("apparatus", "--in", "Homily", "--style", "french").out.splitlines()[-3:] == [
        "  1  ἀγαθὸς ἄνθρωπος – ἀγαθοῦ θησαυροῦ] Lc 6, 45 ; cf. Mt 12, 35 ; cf. Eur. fr. 638",
        "  1  ἀγαθοῦ θησαυροῦ] Ps 22, 1",
        "  2  τί δέ – κύριε κύριε] Lc 6, 46?",
    ]
    fl.order_sources(store, [fl.quotations(store, against="Mt")[0].id, ids[0]])
    for suffix in ("csv", "xlsx", "html", "json"):
        run("apparatus", "--style", "german", "-o", tmp_path / f"out.{suffix}")
    first = rows_of(tmp_path / "out.csv")[0]
    assert (first["last_words"], first["sources"][:21]) == ("ἀγαθοῦ θησαυροῦ", "vgl. Mt 12,35; Lk 6,4")
    assert html.parse(tmp_path / "out.html").xpath("//dt/text()") == ["1", "1", "2"]
    assert len(json.loads((tmp_path / "out.json").read_bytes())["works"][0]["entries"]) == 3
    assert "cannot hold the text" in run("apparatus", "--text", "-o", tmp_path / "out.csv", status=2).err


def test_a_disputed_or_lost_quotation_is_in_no_apparatus(store, ids):
    treasure, *_, lord = fl.quotations(store)
    gone = lord.model_copy(update={"quoting": lord.quoting.model_copy(update={"lost": True})})
    made = fl.apparatus(store, [treasure.model_copy(update={"state": fl.State.DISPUTED}), gone])
    assert (made.works, made.lost, made.disputed) == ((), 1, 1)


def test_the_text_keeps_every_sign_and_each_note_follows_its_words(store, put, run, tmp_path):
    stock(store, put)
    text = "1. [Φησὶν] οὖν· « τί δέ με καλεῖτε; » —\n\n2. « Κύριος ποιμαίνει με », λέγει.\n"
    (file := tmp_path / "Sermon.txt").write_text(text, encoding="utf-8")
    run("load", file)
    fl.add(store, "Sermon 1 w3-2 w1", "Lk 6:46", valid=True)
    fl.add(store, "Sermon 2 w1-3", "Ps 22:1", valid=True)
    [work] = fl.apparatus(store, fl.quotations(store), text=True).works
    first, second = work.sections
    assert (first.text, second.text) == ("[Φησὶν] οὖν· « τί δέ με καλεῖτε; » —", "« Κύριος ποιμαίνει με », λέγει.")
    assert (first.text[first.starts[0] :][:5], second.text[: second.ends[0]]) == ("τί δέ", "« Κύριος")
    assert second.text[second.starts[1] : second.ends[1]] == "Κύριος ποιμαίνει με"
    assert [len(each.sections) for each in fl.apparatus(store, [], text="Sermon 2 w2").works] == [1]


def test_word_has_styles_columns_a_running_head_and_only_what_is_valid(ids, run, tmp_path):
    said = run("index", "-o", path := tmp_path / "out.docx").err
    assert "It has 4 quotations: 4 valid. Left out: 1 suggested." in " ".join(said.split())
    assert paragraphs(path)[2:8] == [
        *[("Part Heading", "Old Testament"), ("Book Heading", "Psalms"), ("Index Entry", "22:1\t1")],
        *[("Part Heading", "New Testament"), ("Book Heading", "Matthew"), ("Index Entry", "12:35\tcf. 1")],
    ]
    assert "6:46" not in str(paragraphs(path))
    assert part(path, "document").xpath("//w:cols/@w:num", namespaces=W) == ["1", "2"]
    assert docx.Document(path).sections[-1].header.paragraphs[0].text.startswith("Scripture index to Homily")
    run("index", "--state", "valid", "--state", "suggested", "-o", path)
    assert ("Index Entry", "6:46\t2?") in paragraphs(path)
    assert "needs a file" in run("index", "--format", "docx", status=2).err


def test_python_too_sends_a_publisher_only_what_is_valid(store, ids, tmp_path):
    made = fl.apparatus(store, fl.quotations(store))
    with pytest.raises(fl.RefusedError, match="suggested"):
        fl.export_apparatus(store, made, tmp_path / "out.tex")
    fl.export_apparatus(store, made, tmp_path / "out.tex", states=["valid", "suggested"])
    assert "{Luke 6:46?}" in (tmp_path / "out.tex").read_text(encoding="utf-8")


def test_the_entries_are_footnotes_of_word(ids, run, tmp_path):
    run("apparatus", "--in", "Homily", "--text", "-o", path := tmp_path / "out.docx")
    before = "//w:footnoteReference[@w:id=1]/../preceding-sibling::w:r[1]/w:t/text()"
    assert part(path, "document").xpath(before, namespaces=W) == ["ἀγαθοῦ θησαυροῦ"]
    notes = part(path, "footnotes").xpath("w:footnote[@w:id > 0]", namespaces=W)
    assert ["".join(note.itertext()).partition("] ")[2][:9] for note in notes] == ["Luke 6:45", "Ps 22:1"]
    assert [text for style, text in paragraphs(path) if style == "Greek Text"] == [
        f"{leaf.label}\N{EN SPACE}{HOMILY.text.quote([leaf.span])}" for leaf in HOMILY.citation.leaves
    ]


@pytest.mark.parametrize("suffix", ["docx", "tex"])
def test_a_file_that_she_has_edited_is_kept(ids, run, tmp_path, suffix):
    for command in ("index", "apparatus"):
        run(command, "-o", path := tmp_path / f"out.{suffix}")
    if suffix == "docx":
        (document := docx.Document(path)).add_paragraph("her remark")
        document.save(path)
    else:
        path.write_bytes(path.read_bytes() + b"% her remark")
    hers = path.read_bytes()
    assert "someone's work" in run("apparatus", "-o", path, status=1).err
    assert path.read_bytes() == hers
    run("apparatus", "-o", path, "--force")
    assert path.read_bytes() != hers


def test_a_title_stays_text_in_word_and_html(store, ids, run, tmp_path):
    made = fl.apparatus(store, fl.quotations(store, states="valid"))
    made = made.model_copy(update={"works": (made.works[0].model_copy(update={"name": f"{TITLE}\x0b"}),)})
    for suffix in ("docx", "html"):
        fl.export_apparatus(store, made, tmp_path / f"out.{suffix}")
    assert paragraphs(tmp_path / "out.docx")[0] == ("Title", f"Apparatus of sources to {TITLE} ")
    assert (tmp_path / "out.html").read_text(encoding="utf-8").count("</style>") == 2
    assert TITLE in html.fromstring(publication_html(made)).findtext(".//h1")


@pytest.mark.parametrize("command", ["index", "apparatus"])
def test_latex_compiles_and_a_title_stays_text(ids, run, tmp_path, command):
    run("add", "Homily 1 w16-2 w2", "Lk 6:44", "--valid")
    run("correct", HOMILY.urn, "--title", TITLE)
    run(command, "-o", tmp_path / "out.tex")
    for _ in range(3 if command == "apparatus" else 1):  # reledmac numbers its notes in the third run.
        page = printed("xelatex", "-halt-on-error", "out.tex", folder=tmp_path)
    assert TITLE in page
    over_two_paragraphs = "2–3 ἠκούσατε χθές ἀκούσατε οὖν] Luke 6:44"
    assert ("12:35 cf. 1" if command == "index" else over_two_paragraphs) in page


def test_libreoffice_opens_the_text_with_its_footnotes(ids, run, tmp_path):
    run("apparatus", "--text", "-o", tmp_path / "out.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    page = printed("soffice", profile, "--headless", "--convert-to", "pdf", "out.docx", folder=tmp_path)
    assert "] Ps 22:1" in page
