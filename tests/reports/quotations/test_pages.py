"""The HTML report, in Chromium."""

import pytest

from florilegium.api.quotations.entries import add
from florilegium.api.quotations.listing import quotations
from florilegium.reports.quotations.exports import export
from tests.sermons import CALL, LUKE, PSALMS, STAFF, TREASURE, sermon

SOURCES = ["Lk 6:45-46", "Lk 6:46-20:17", "Ps 22:4", "Ps 24:3-4", "Ps 117:22", "Ps 144:13"]


@pytest.fixture
def report(store, put, tab, tmp_path):
    put(LUKE, PSALMS, collection="bible")
    put(sermon(f"{TREASURE}. {CALL}", *[STAFF] * 5, author="Asterius"))
    for section, source in enumerate(SOURCES, 1):
        add(store, f"Sermo A {section}", source, note="<b>aside</b>", kind="allusion" if section == 3 else None)
    export(store, quotations(store), file := tmp_path / "report.html")
    tab.goto(file.as_uri())
    return tab


def shown(tab, typed=None):
    if typed is not None:
        tab.fill("[name=search]", typed)
    return tab.locator("article code").all_inner_texts()


def test_a_reference_finds_what_against_finds(store, report):
    for reference in ("Ps 22", "Psalm 24", "Ps 24:4", "Lc 6, 46", "Luke 20", "Psalms", "Ps 23-117", "Lk 6:45-20:17"):
        assert (reference, shown(report, reference)) == (
            reference,
            [each.id for each in quotations(store, against=reference)],
        )
    assert shown(report, "Ps 11") == shown(report, "Lk 6:4") == shown(report, "Jud 1") == []
    assert "Judges" in report.inner_text("#chosen")


def test_words_are_found_whole_and_across_a_full_stop(report):
    assert len(shown(report, "ΑΓΑΘΟΝ τι δε")) == 1
    assert report.locator(".hit").all_inner_texts() == ["ἀγαθόν", "τί", "δέ"]
    assert shown(report, "γαθον") == []
    assert len(shown(report, "Asterius")) == len(SOURCES)
    assert report.locator("article h3").first.inner_text() == "Asterius, Sermo A 1"
    assert report.locator("footer q").first.inner_text() == "<b>aside</b>"


def test_the_view_is_in_the_address_and_a_quotation_counts_in_each_of_its_chapters(report):
    report.click("td:last-child")
    assert report.locator("td").all_inner_texts() == ["2", "1"]
    report.get_by_role("button", name="Clear").click()
    report.select_option("[name=kind]", "allusion")
    report.reload()
    assert (len(shown(report)), report.inner_text("#chosen")) == (1, "Only: allusion.")
    report.go_back()
    assert (len(shown(report)), report.input_value("[name=kind]")) == (len(SOURCES), "")
