import json

import pytest

from florilegium.api.checks.comparison import compare
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.importing import import_markup
from florilegium.api.quotations.listing import quotations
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
