"""The main jobs, done as a scholar does them."""

import zipfile

import pytest
from playwright.sync_api import expect

from florilegium.api.quotations import decisions
from florilegium.api.quotations.listing import quotation, quotations
from tests.sermons import LUKE, PROSE, TREASURE
from tests.web.conftest import SERMON, UNKNOWN

expect.set_options(timeout=30_000)


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
        expect(tab.locator("body")).not_to_have_attribute("aria-busy", "true")


@pytest.fixture
def reading(room, found, tab):
    tab.goto(room)
    tab.get_by_role("link", name="Sermo A").click()
    tab.wait_for_selector(".text")
    return tab


def test_from_a_word_of_welcome_to_a_publishers_index(store, put, room, tab, tmp_path):
    tab.goto(room)
    expect(tab.locator("main")).to_contain_text("Fetch a Bible")
    put(LUKE, collection="bible")
    (file := tmp_path / "On riches.txt").write_text(f"1. {PROSE}\n\n2. Φησὶ γάρ· {TREASURE}.", encoding="utf-8")
    tab.set_input_files("input[type=file]", file)
    tab.get_by_role("button", name="Preview").click()
    expect(tab.locator(".report")).to_contain_text("Nothing was stored")
    tab.get_by_label("Author").fill("Asterius")
    for name in ("Load", "Find quotations"):
        tab.get_by_role("button", name=name).click()
    tab.get_by_role("link", name="Review them").click()
    tab.get_by_role("button", name="Accept").click()
    expect(tab.locator(".saved")).to_contain_text("Luke 6:45 w1-12 is valid")
    tab.locator("article").get_by_role("link", name="Publish").click()
    expect(tab.locator("section.card")).to_contain_text("6:45")
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Word").first.click()
    assert download.value.suggested_filename == "index.docx"
    assert b"6:45" in zipfile.ZipFile(download.value.path()).read("word/document.xml")


def test_reviewing_by_keyboard_alone(store, found, reading):
    press(reading, "w", "a", "r", "u")
    assert [quotation(store, id).state for id in found[:2]] == ["valid", "suggested"]
    press(reading, "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "b", "c", "n")
    reading.keyboard.type("rare")
    press(reading, "Enter", "s")
    reading.keyboard.type("Ps 22:4")
    press(reading, "Enter")
    mended = quotation(store, found[1])
    assert (mended.quoting.text, mended.kind, mended.state) == ("δέ με καλεῖτε·", "allusion", "suggested")
    assert decisions.history(store, found[1])[-1].note == "rare"
    assert [each.source.units for each in quotations(store, mended.quoting.passage)] == [("6.46",), ("22.4",)]
    reading.go_back()
    expect(reading.locator("aside h2")).to_have_text("Luke 6:46")


def test_a_parallel_can_be_taken_in_place_of_the_source(store, found, reading):
    reading.locator(f"[data-opens={found[2]}]").click()
    expect(reading.locator("aside")).to_contain_text("Parallels")
    parallel = quotation(store, found[2]).alternatives[0].source
    press(reading, "p", "a")
    assert (quotation(store, found[2]).source.passage, quotation(store, found[2]).state) == (parallel, "valid")


def test_any_words_get_suggestions_and_marked_words_stand_out(store, found, reading):
    expect(reading.locator(".text .quoted.unsourced")).to_have_text(UNKNOWN)
    reading.get_by_role("link", name="no source").click()
    reading.get_by_role("button", name="These words quote nothing").click()
    expect(reading.locator(".text .unsourced")).to_have_count(0)
    press(reading, "u")
    expect(reading.locator(".text .quoted.unsourced")).to_have_count(1)

    first, last = (reading.locator(f"#w{offset}").bounding_box() for offset in (2, 4))
    reading.mouse.move(first["x"] + 3, first["y"] + 9)
    reading.mouse.down()
    reading.mouse.move(last["x"] + last["width"] - 3, last["y"] + 9)
    reading.mouse.up()
    reading.get_by_role("button", name="Suggest sources").click()
    reading.get_by_role("button", name="Take").first.click()
    expect(reading.locator(".saved")).to_be_visible()
    assert [each.quoting.text for each in quotations(store, states="valid")] == ["πολλὰ περὶ νηστείας"]


def test_of_two_tabs_one_wins_and_the_other_is_told(store, found, reading):
    press(reading, "w")
    (other := reading.context.new_page()).goto(reading.url)
    press(other, "r")
    press(reading, "a")
    expect(reading.get_by_role("alert")).to_contain_text("it is invalid")
    expect(reading.locator("aside strong")).to_have_text("invalid")
    assert [each.action for each in decisions.history(store, found[0])] == ["reject"]


def test_with_no_server_she_is_told_and_keeps_what_she_typed(store, found, reading):
    press(reading, "w", "n")
    reading.keyboard.type("a long thought")
    reading.context.set_offline(True)
    press(reading, "Enter")
    expect(reading.get_by_role("alert")).to_contain_text("nothing was saved")
    expect(reading.locator("[name=note]")).to_have_value("a long thought")
    assert quotation(store, found[0]).version == 0


def test_from_a_verse_to_those_who_quote_it_on_a_phone(found, reading):
    requested = []
    reading.on("request", lambda request: requested.append(request.url))
    reading.set_viewport_size({"width": 390, "height": 800})
    reading.get_by_role("searchbox").fill("Lc 6, 45")
    press(reading, "Enter")
    expect(reading.locator(".collation tr")).to_have_count(2)
    reading.reload()
    reading.locator(".texts a").click()
    expect(reading.locator(".shown")).to_be_in_viewport()
    assert SERMON.urn in reading.url
    assert reading.evaluate("document.documentElement.scrollWidth") <= 390
    assert all(url.startswith("http://127.0.0.1:") for url in requested)
