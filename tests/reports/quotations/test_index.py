import json

import openpyxl
import pytest
from lxml import html

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.entries import add
from florilegium.reports.quotations.legends import wording
from florilegium.schema.quotation import Reuse
from florilegium.schema.reference import CitationStyle
from tests.editions import edition
from tests.library import HOMILY, homily
from tests.scripture import LORD, TREASURE, rows_of, stock

LATIN = {"language": "lat", "numbering": "vulgate"}


def printed(run, *options):
    return [" ".join(line.split()) for line in run("index", *options).out.splitlines() if line]


def test_the_index_is_in_canonical_order(store, put, run, tmp_path):
    treasure, _ = stock(store, put, TREASURE, LORD)
    verdicts.validate(store, treasure)
    for quoting, source in [("2 w1-2", "Lk 6:45"), ("1 w1-2", "Ps 22:1"), ("2 w15", "Ps 9:2"), ("2 w16", "Lk 6")]:
        add(store, f"Homily {quoting}", source)
    add(store, "Homily 1 w16", "Mt 12:35", kind=Reuse.ALLUSION)
    lines = [" ".join(line.split()) for line in run("index").out.splitlines() if line]
    assert lines[lines.index("OLD TESTAMENT") :] == [
        *("OLD TESTAMENT", "Psalms", "9:2 2", "22:1 1"),
        *("NEW TESTAMENT", "Matthew", "12:35 cf. 1", "Luke", "6:44-46 2", "6:45 1; 2", "6:46 2?"),
    ]
    assert "6:45 w2-7  1 w8-13" in run("index", "--granularity", "word", "--state", "valid").out
    assert "(4)" in run("index", "--granularity", "work", "--against", "Lk").out
    for suffix in ("csv", "xlsx", "html", "json"):
        run("index", "--against", "Ps", "-o", tmp_path / f"index.{suffix}")
    assert [row["passage"] for row in rows_of(tmp_path / "index.csv")] == ["9:2", "22:1"]
    assert openpyxl.load_workbook(tmp_path / "index.xlsx").active["B2"].value == "9:2"
    assert html.parse(tmp_path / "index.html").xpath("//dt/text()") == ["9:2", "22:1"]
    assert json.loads((tmp_path / "index.json").read_bytes())["books"][0]["entries"][1]["loci"][0]["place"] == "1"


@pytest.fixture
def bibles(store, put):
    put(
        edition("bible.psalms.greek", {"50.3": "ἐλέησόν με ὁ θεός", "50.4": "ἐπὶ πλεῖον πλῦνόν με"}, book="PSA"),
        edition("bible.psalms.latin", {"50.3": "miserere mei deus", "50.4": "amplius lava me"}, book="PSA", **LATIN),
        edition("bible.esdras.greek", {"11.1": "λόγοι Νεεμια", "11.2": "καὶ ἦλθεν Ανανι"}, book="EZR"),
        edition("bible.nehemiah.latin", {"1.1": "verba Nehemiae", "1.2": "et venit Hanani"}, book="NEH", **LATIN),
        edition("bible.susanna.greek", {"1.42": "ἀνεβόησεν δέ", "1.43": "σὺ ἐπίστασαι"}, book="SUS"),
        edition("bible.daniel.latin", {"13.42": "exclamavit autem", "13.43": "tu scis"}, book="DAN", **LATIN),
        edition("bible.sirach.latin", {"24.24": "ego mater", "24.25": "in me gratia"}, book="SIR", **LATIN),
        HOMILY,
    )
    for word, latin in enumerate(["Ps 50:3", "Neh 1:1", "Dan 13:42"], 1):
        add(store, f"Homily 1 w{word}", f"[Vulgate] {latin}")


def test_a_verse_has_one_entry_in_whichever_bible_it_was_found(store, bibles, run):
    assert printed(run)[1:] == [
        *("The Bible is numbered as in the Vulgate.", "OLD TESTAMENT"),
        *("Nehemiah", "1:1 1", "Psalms", "50:3 1", "Daniel", "13:42 1"),
    ]
    for word, greek in enumerate(["Ps 50:3", "2 Esd 11:1", "Sus 42"], 1):
        add(store, f"Homily 2 w{word}", greek)
    assert printed(run)[1:] == [
        *("The Old Testament is numbered as in the Septuagint.", "OLD TESTAMENT"),
        *("2 Esdras", "11:1 1; 2", "Psalms", "50:3 1; 2", "Susanna", "42 1; 2"),
    ]
    assert printed(run, "--numbering", "vulgate")[3:] == [
        *("Nehemiah", "1:1 1; 2", "Psalms", "50:3 1; 2", "Daniel", "13:42 1; 2")
    ]
    assert printed(run, "--granularity", "work")[-6:] == ["2 Esdras", "(2)", "Psalms", "(2)", "Susanna", "(2)"]


def test_two_numberings_stand_side_by_side_in_the_language_of_the_style(store, bibles, run):
    add(store, "Homily 2 w1", "Ps 50:3", kind="allusion")
    both = "--against", "Ps", "--numbering", "septuagint", "--numbering", "hebrew"
    assert printed(run, *both, "--style", "french")[-3:] == ["ANCIEN TESTAMENT", "Psaumes", "50 (51), 3 1 ; cf. 2"]
    german = printed(run, *both, "--style", "german")
    assert german[0] == "Bibelstellenregister zu Homily"
    assert "In Klammern steht die Zählung der hebräischen Bibel." in german
    assert german[-1] == "50 (51),3 1; vgl. 2"
    assert "at most two" in run("index", *both, "--numbering", "english", status=1).err


def test_a_verse_that_the_numbering_lacks_says_whose_number_it_has(store, bibles, run):
    add(store, "Homily 2 w1", "[Vulgate] Sir 24:25")
    add(store, "Homily 2 w2", "unloaded: Jer 31:31", numbering="hebrew")
    assert {"24:25 Vg 2", "31:31 MT 2"} < set(printed(run, "--numbering", "septuagint"))
    assert "24:25 2" in printed(run, "--numbering", "vulgate")


def test_a_partial_index_says_so(store, put, run):
    treasure, _ = stock(store, put, TREASURE, LORD)
    verdicts.validate(store, treasure)
    add(store, "Homily 1 w1-2", "Ps 22:1", valid=True)
    assert "Partial" not in run("index", "--in", "Homily").out
    assert "Partial (Ps): it has 1 of 2 quotations." in printed(run, "--against", "Ps")
    assert "Partial (Homily 2): it has 1 of 3 quotations." in printed(run, "--in", "Homily 2")
    assert printed(run, "--state", "valid")[2] == "Left out because no one has accepted them: 1."


def test_a_title_does_not_run_into_its_place(store, put, run):
    stock(store, put, LORD)
    put(homily(name="preacher.sermon.first"))
    run("correct", "Sermon", "--title", "In Iob sermo 2")
    add(store, "In Iob sermo 2 2 w1-2", "Lk 6:46")
    assert printed(run)[-2:] == ["6:46 Homily: 2?", "In Iob sermo 2: 2"]


def test_every_language_has_every_heading():
    assert len({frozenset(wording(language)) for language in CitationStyle}) == 1


def test_an_apparatus_names_a_verse_once_in_the_chosen_numbering(store, bibles, run):
    add(store, "Homily 1 w1", "Ps 50:3")
    entries = run("apparatus", "--style", "french", "--numbering", "septuagint", "--numbering", "hebrew").out
    assert [line.partition("] ")[2] for line in entries.splitlines()[-3:]] == ["Ps 50 (51), 3", "Esd 11, 1", "Suz 42"]
