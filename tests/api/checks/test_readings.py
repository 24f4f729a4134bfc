import csv
import json

import pytest

from florilegium.api.checks.readings import readings
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.importing import import_markup
from florilegium.api.quotations.listing import quotations
from tests.bibles import BYZANTINE_LUKE, BYZANTINE_MOUTH, BYZANTINE_TREASURE, CRITICAL_LUKE, LATIN_LUKE
from tests.sermons import CALL, MOUTH, TREASURE, quote, sermon


@pytest.fixture
def quoting(store, put):
    put(CRITICAL_LUKE, BYZANTINE_LUKE, LATIN_LUKE, collection="bible")

    def quoting(*wordings):
        put(sermon(*(quote(words, "NA:Lk:6:45-46") for words in wordings)))
        import_markup(store, "texts")
        return readings(store, "Praedicator")

    return quoting


def test_each_place_that_he_quotes_is_counted_once(quoting):
    result = quoting(BYZANTINE_TREASURE, BYZANTINE_TREASURE, MOUTH, CALL)
    assert [(each.after, each.readings, each.follows, len(each.attestations)) for each in result.places] == [
        ("καρδίας", {"Critical": "", "Byzantine": "αὐτοῦ"}, ("Byzantine",), 2),
        ("γὰρ", {"Critical": "", "Byzantine": "τοῦ"}, ("Critical",), 1),
        ("περισσεύματος", {"Critical": "", "Byzantine": "τῆς"}, ("Critical",), 1),
    ]
    assert result.follows == {"Critical": 2, "Byzantine": 1}
    assert (result.compared, result.varies, result.own) == ({"Critical": 3, "Byzantine": 3}, 0, 0)


def test_he_may_vary_or_have_a_reading_of_his_own(quoting):
    result = quoting(TREASURE, BYZANTINE_TREASURE, BYZANTINE_MOUTH.replace("τοῦ περ", "πολλοῦ περ"))
    assert (result.follows, result.varies, result.own) == ({"Critical": 0, "Byzantine": 1}, 1, 1)


def test_a_quotation_that_stops_at_a_place_does_not_omit_its_words(quoting):
    assert quoting(TREASURE.partition(" προφέρει")[0]).places == ()


def test_a_rejected_quotation_is_no_witness(store, quoting):
    quoting(TREASURE, BYZANTINE_TREASURE)
    verdicts.reject(store, quotations(store, "Sermo A 1"))
    assert [each.follows for each in readings(store, "Sermo A").places] == [("Byzantine",)]


def test_the_command_prints_and_writes_the_table(quoting, run, tmp_path):
    quoting(BYZANTINE_TREASURE, MOUTH)
    printed = run("compare", "--in", "Praedicator", "-o", tmp_path / "readings.csv").out
    assert "He has the reading of Byzantine at 1 of 3." in printed
    with (tmp_path / "readings.csv").open(encoding="utf-8-sig") as file:
        first, *others = csv.DictReader(file)
    assert (first["verse"], first["Critical"], first["reading"], first["follows"]) == (
        "Luke 6:45",
        "—",
        "αὐτοῦ",
        "Byzantine",
    )
    assert len(others) == 2
    assert "The first 1 are shown" in run("compare", "--in", "Praedicator", "--limit", "1").out
    assert json.loads(run("compare", "--in", "Praedicator", "--format", "json").out)["follows"]["Critical"] == 2
    assert "No quotation shows" in run("compare", "--in", "Luke").out
    assert "Name a verse" in run("compare", status=1).err
