import json

import openpyxl
import pytest

from florilegium.api.checks.comparison import compare
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.importing import import_markup
from florilegium.api.quotations.listing import quotations
from tests.bibles import BYZANTINE_LUKE, BYZANTINE_TREASURE, CRITICAL_LUKE, LATIN_LUKE, THESAURUS, latin_sermon
from tests.sermons import CALL, CLOUDS, DANIELS, LUKE, MOUTH, OLD_GREEK, THEODOTION, TREASURE, quote, sermon

MIXED = f"{CLOUDS} ἐπὶ τῶν νεφελῶν τοῦ οὐρανοῦ ὡς υἱὸς ἀνθρώπου ἤρχετο καὶ ἕως τοῦ παλαιοῦ ἡμερῶν παρῆν"


def daniel(words):
    return quote(words, "LXX:Dn:7:13")


@pytest.fixture
def witnesses(store, put):
    put(*DANIELS, LUKE, collection="bible")
    put(
        sermon(daniel(THEODOTION), daniel("Ὁ κριτὴς ἥξει"), number=1, author="Serus", not_before=400, not_after=410),
        sermon(daniel(CLOUDS), daniel(MIXED), quote(TREASURE, "NA:Lk:6:45"), number=2, author="Incertus"),
        sermon(daniel(OLD_GREEK + " δή"), number=3, author="Priscus", not_before=-20, not_after=40),
    )
    import_markup(store, "texts")


def test_authors_come_by_date_each_with_the_edition_that_he_follows(store, witnesses):
    result = compare(store, "Dan 7:13")
    assert [(each.author, each.closest) for each in result.witnesses] == [
        ("Priscus", DANIELS[1].urn),
        ("Serus", DANIELS[0].urn),
        ("Incertus", None),
        ("Incertus", None),
    ]
    assert [version.text for version in result.versions] == [THEODOTION, OLD_GREEK]
    assert len(result.witnesses[1].agreements[0].identical) == len(THEODOTION.split())
    assert result.distant == (quotations(store, "Sermo A 2")[0].id,)


def test_rejected_and_unselected_quotations_are_left_out(store, witnesses):
    verdicts.reject(store, quotations(store, "Sermo C"))
    assert [each.author for each in compare(store, "Dan 7:13", ["Sermo A", "Sermo C"]).witnesses] == ["Serus"]


def test_the_words_of_the_next_verse_are_no_part_of_the_wording(store, put):
    put(LUKE, sermon(quote(f"{MOUTH}. {CALL}, ὁ πονηρὸς δοῦλος", "NA:Lk:6:45-46")))
    import_markup(store, "Sermo A")
    assert [each.text for each in compare(store, "Lk 6:45").witnesses] == [f"{MOUTH}."]


def test_the_command_marks_each_reading(witnesses, run):
    printed = run("compare", "Dan 7:13").out
    for expected in ("20 BCE–40", "undated", "μετὰ[A]", "ἐπὶ[B]", "(δή)", "Priscus: 1 closest to B."):
        assert expected in printed
    assert "Follows" not in run("compare", "Lk 6:45").out
    assert "No stored quotation" in run("compare", "Lk 6:46").out
    assert len(json.loads(run("compare", "Dan 7:13", "--format", "json").out)["witnesses"]) == 4


@pytest.fixture
def two_languages(store, put):
    put(CRITICAL_LUKE, BYZANTINE_LUKE, LATIN_LUKE, collection="bible")
    old_latin = THESAURUS.replace("cordis sui profert", "cordis emittit")
    put(sermon(quote(BYZANTINE_TREASURE, "NA:Lk:6:45")), latin_sermon(quote(old_latin, "[Vulgate] Lk 6:45")))
    import_markup(store, "texts")


def test_each_author_is_collated_with_the_bibles_in_his_language(store, two_languages):
    result = compare(store, "Lk 6:45")
    assert [each.edition for each in result.versions] == ["Critical", "Byzantine", "Vulgate"]
    assert [(each.author, len(each.agreements)) for each in result.witnesses] == [("Latinus", 1), ("Praedicator", 2)]
    vulgate, latinus = result.collations["lat"]
    differences = [
        pair
        for pair, differs in zip(zip(vulgate.words, latinus.words, strict=True), latinus.differs, strict=True)
        if differs
    ]
    assert differences == [("sui", "emittit"), ("profert", "")]
    critical, byzantine, preacher = result.collations["grc"]
    added = critical.words.index("")
    assert (byzantine.words[added], preacher.words[added], preacher.words[-1]) == ("αὐτοῦ", "αὐτοῦ", None)


def test_an_author_with_no_bible_in_his_language_is_listed(store, put, run):
    put(CRITICAL_LUKE, latin_sermon(quote(THESAURUS, "NA:Lk:6:45")))
    import_markup(store, "Sermo B")
    assert [(each.text, each.agreements) for each in compare(store, "Lk 6:45").witnesses] == [(THESAURUS, ())]
    assert "thesauro" in run("compare", "Lk 6:45").out


def test_the_collation_is_printed_and_written(two_languages, run, tmp_path):
    lines = [line.split() for line in run("compare", "Lk 6:45", "-o", tmp_path / "verse.xlsx").out.splitlines()]
    assert ["1", *"······", "emittit", "—", "·"] in lines
    rows = list(openpyxl.load_workbook(tmp_path / "verse.xlsx").active.values)
    assert [row[0] for row in rows] == ["witness", "Critical", "Byzantine", "Praedicator", "Vulgate", "Latinus"]
    assert rows[-1][9:12] == ("emittit", "—", "bonum")
