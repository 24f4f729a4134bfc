import csv
import json

import pytest

from florilegium.api.checks.audit import audit
from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.detection import detect
from florilegium.api.quotations.entries import add
from florilegium.api.quotations.importing import import_markup
from florilegium.api.quotations.listing import quotations
from florilegium.api.quotations.refinement import set_bounds
from florilegium.api.texts.loading import load
from florilegium.schema.errors import RefusedError
from tests.library import contents
from tests.sermons import (
    CALL,
    DANIELS,
    EVIL,
    LUKE,
    OLD_GREEK,
    PATHS,
    PROSE,
    PSALMS,
    SHAMED,
    STAFF,
    STONE,
    TREASURE,
    quote,
    sermon,
)

SLIP = quote(SHAMED, "LXX:Ps:24:4")
UNMARKED = f"Λέγει γὰρ ὁ σωτήρ· {TREASURE}, {EVIL}."


@pytest.fixture
def audited(store, put):
    put(LUKE, PSALMS, *DANIELS, collection="bible")

    def audited(*sections):
        if sections:
            put(sermon(*sections))
        findings = audit(store, "Sermo A", min_score=0.6).findings
        return [(each.fault, each.cited_reference, each.source_reference) for each in findings]

    return audited


def test_each_fault_is_found_with_or_without_an_import(store, audited):
    expected = [
        ("misplaced", "Ps 24:4", "Ps 24:3"),
        ("misplaced", "Luke 6:46", "Ps 22:4"),
        ("incomplete", "Ps 24:3", "Ps 24:4"),
        ("unresolved", "NA:Lk:66:46", "Luke 6:46"),
        ("missed", None, "Luke 6:45"),
    ]
    wrong_book, short = quote(STAFF, "NA:Lk:6:46"), quote(f"ἀνομοῦντες διὰ κενῆς. {PATHS}", "LXX:Ps:24:3")
    assert audited(SLIP, f"Λέγει· {wrong_book}.", short, f"Λέγει· {quote(CALL, 'NA:Lk:66:46')};", UNMARKED) == expected
    assert not quotations(store)
    import_markup(store, "Sermo A")
    detect(store, "Sermo A", "bible")
    before = contents(store)
    assert audited() == expected
    assert contents(store) == before


@pytest.mark.parametrize(
    "sound",
    [
        pytest.param(
            quote(f"Τί οὖν ἐστιν τὸ γεγραμμένον τοῦτο· {STONE}, καὶ ἔστιν θαυμαστή", "LXX:Ps:117:22"), id="parallel"
        ),
        pytest.param(quote(OLD_GREEK, "LXX:Dn:7:13"), id="other edition"),
        pytest.param(quote("πιστὸς κύριος ἐν τοῖς λόγοις αὐτοῦ καὶ ὅσιος", "LXX:Ps:144:13"), id="lettered verse"),
        pytest.param(f'<quote>{STAFF}· {TREASURE}<ref cRef="LXX:Ps:22:4"/><ref cRef="NA:Lk:6:45"/></quote>', id="two"),
        pytest.param(f'<seg type="allusion">{SHAMED}<ref cRef="LXX:Ps:24:4"/></seg>', id="allusion"),
        pytest.param(
            f"{TREASURE}. {PROSE} (Luc. 6, 45).",
            id="inline",
        ),
    ],
)
def test_sound_references_raise_no_alarm(store, audited, sound):
    assert audited(f"Λέγει· {sound}.") == []
    assert audit(store, "Sermo A").references


def test_a_likely_cause_is_named(store, audited):
    audited(f"Λέγει· {quote(STAFF, 'LXX:Ps:23:4')}.", SLIP, f"Λέγει· {quote(STAFF, 'NA:Lk:6:46')}.")
    numbering, division, unknown = (each.cause for each in audit(store, "Sermo A").findings)
    assert "Hebrew numbering" in numbering
    assert "divide the verses" in division
    assert unknown is None


@pytest.mark.parametrize("settle", [verdicts.validate, lambda store, slip: set_bounds(store, slip, source="Ps 24:3")])
def test_what_a_reviewer_has_settled_is_not_raised_again(store, audited, settle):
    assert len(audited(SLIP, UNMARKED)) == 2
    import_markup(store, "Sermo A")
    settle(store, quotations(store)[0])
    detect(store, "Sermo A 2", "bible")
    verdicts.reject(store, quotations(store, states="suggested"))
    assert audited() == []


def test_a_store_without_sources_is_refused(store, put):
    put(sermon(UNMARKED))
    with pytest.raises(RefusedError, match="Load a Bible"):
        audit(store, "Sermo A")


def test_the_command_prints_and_writes(audited, run, tmp_path):
    audited(SLIP, quote(CALL, "NA:Lk:66:46"))
    printed = run("audit", "--in", "Sermo A", "-o", tmp_path / "audit.csv").out
    assert "Checked 2 references in 1 document: 1 misplaced, 1 unresolved." in printed
    with (tmp_path / "audit.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["source_reference"] == "Ps 24:3"
    assert len(json.loads(run("audit", "--in", "Sermo A 1", "--format", "json").out)["findings"]) == 1
    assert ".xlsx" in run("audit", "--in", "Sermo A", "-o", tmp_path / "audit.doc", status=1).err


def test_severians_psalm(store, put, shared):
    put(PSALMS)
    load(store, shared / "corpora/pta/data/pta0001/pta045")
    (finding,) = (each for each in audit(store, "pta0001.pta045").findings if each.fault == "misplaced")
    assert finding.quoting_text == "Αἰσχυνθήτωσαν οἱ ἀνομοῦντες διὰ κενῆς."
    assert (finding.cited_reference, finding.source_reference) == ("Ps 24:4", "Ps 24:3")


def test_words_that_cite_a_text_which_is_not_loaded_are_not_missed(store, audited):
    assert [fault for fault, *_ in audited(UNMARKED)] == ["missed"]
    add(store, "Sermo A 1", "unloaded: Didache 9.5")
    assert audited() == []


def test_the_findings_do_not_replace_someones_file(audited, run, tmp_path):
    audited(SLIP)
    (sheet := tmp_path / "audit.csv").write_text("a week's work")
    assert "--force" in run("audit", "--in", "Sermo A", "-o", sheet, status=1).err
    assert sheet.read_text() == "a week's work"
    run("audit", "--in", "Sermo A", "-o", sheet, "--force")
    assert "Ps 24:3" in sheet.read_text("utf-8")
