"""Sheets that come back edited, after the store has moved on."""

import openpyxl
import pytest

import florilegium as fl
from tests.library import HOMILY, SECTIONS, found, homily, suggest
from tests.scripture import LORD, LUKE, MATTHEW, TREASURE, rows_of, stock, write_rows

GOOD_MAN = "ἀγαθὸς ἄνθρωπος ἐκ τοῦ ἀγαθοῦ θησαυροῦ"


@pytest.fixture
def rows(store, put, tmp_path):
    stock(store, put, TREASURE, LORD)
    fl.export(store, fl.quotations(store), tmp_path / "export.csv")
    return rows_of(tmp_path / "export.csv")


@pytest.fixture
def imported(store, tmp_path):
    """Import rows, and give the causes of those that were refused."""
    return lambda *rows: [each.cause for each in fl.import_list(store, write_rows(tmp_path / "in.csv", rows)).problems]


def valid(store):
    return [(each.quoting.text, each.quoting.start) for each in fl.quotations(store, states="valid")]


def test_a_verdict_follows_its_words_into_a_text_that_was_loaded_anew_and_not_to_their_repeat(
    store, put, rows, imported
):
    fl.remove(store, HOMILY.urn)
    # The repeat stands at the very place that the row names.
    repeat = f"πρῶτον μὲν οὖν τοῦτο λέγομεν ὅτι ὁ {GOOD_MAN} καὶ τὰ ἑξῆς λέγει ὁ κύριος"
    put(homily({"1": repeat, "2": f"{SECTIONS['1']}", "3": SECTIONS["2"]}))
    treasure, lord = (row | {"state": "valid"} for row in rows)
    (cause,) = imported(treasure, lord)
    assert "edition has changed" in cause
    assert valid(store) == [("τί δέ με καλεῖτε κύριε κύριε", "3.4")]


@pytest.mark.parametrize("seal", ["with its proof", "without"])
def test_bounds_that_the_reviewer_never_saw_get_no_verdict(store, rows, imported, run, seal):
    seen, review = fl.quotations(store)[0], fl.Review(store, fl.quotations(store))
    suggest(store, found(f"{GOOD_MAN} φησίν ὥσπερ", f"{GOOD_MAN} τῆς", source=LUKE), LORD, sources=(LUKE.whole,))
    (cause,) = imported(rows[0] | {"state": "valid"} | ({"proof": ""} if seal == "without" else {}))
    assert "bounds have moved" in cause
    assert "moved its bounds" in run("validate", seen.id, status=1).err
    for attempt in (review.accept, lambda: fl.validate(store, seen)):
        with pytest.raises(fl.FlorilegiumError, match="moved its bounds"):
            attempt()
    assert valid(store) == []
    assert imported(rows[0] | {"id": "", "state": "valid"}) == []
    assert valid(store) == [(GOOD_MAN, "1.8")]


def test_a_sheet_outlives_a_corrected_misprint_and_a_corrected_title(store, put, rows, imported):
    put(homily({"0": "προοίμιον"} | SECTIONS | {"1": "ναὶ " + SECTIONS["1"].replace("ἀγαθοῦ", "ἀγαθοῖ")}), replace=True)
    fl.correct(store, HOMILY.urn, title="De thesauro")
    assert imported(rows[0] | {"state": "valid"}, rows[1]) == []
    assert valid(store) == [(GOOD_MAN.replace("ἀγαθοῦ", "ἀγαθοῖ"), "1.9")]
    assert fl.check(store) == []


@pytest.mark.parametrize("proof", [True, False])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"source_reference": "Mt 12:35"}, "Mt 12:35 is not the source"),
        ({"source_reference": "Lk 6:44-45"}, "is not the source"),
        ({"source_reference": "Lukas 66"}, "is not the source"),
        ({"quoting_reference": "Homily 1 w8-10"}, "is not the place"),
        ({"by": "someone"}, "names who gives a verdict"),
        ({"state": "disputed"}, "only a merge"),
        ({"source_order": "first"}, "write a whole number"),
        ({"join": "x"}, "no other row"),
        ({"split": "λόγος"}, "does not follow the first word"),
    ],
)
def test_an_edit_that_cannot_be_applied_is_reported(store, rows, imported, proof, change, cause):
    (reported,) = imported(rows[0] | change | ({} if proof else {"proof": ""}))
    assert cause in reported
    assert fl.quotation(store, rows[0]["id"]).version == 0


def test_a_kind_and_a_reviewer_are_taken_from_the_sheet_but_a_stale_cell_undoes_nothing(store, rows, imported):
    edited = rows[0] | {"state": "valid", "kind": "Allusion", "by": "Guest editor"}
    fl.set_kind(store, rows[1]["id"], "altered")
    assert imported(edited, rows[1]) == imported(edited, rows[1]) == []
    assert [each.kind for each in fl.quotations(store)] == ["allusion", "altered"]
    assert [(each.action, each.by) for each in fl.history(store, edited["id"])][-1] == ("validate", "Guest editor")


def test_a_copied_row_adds_a_source_and_the_order_can_be_changed(store, rows, imported, tmp_path):
    fl.validate(store, rows[0]["id"])
    copies = [{"source_reference": "cf. Mt 12, 35"}, {"source_reference": "Eur. fr. 638"}]
    assert imported(*(rows[0] | {"id": "", "state": "valid"} | copy for copy in copies)) == []
    assert fl.entries(store, fl.quotations(store))[0].sources == "Luke 6:45; cf. Matt 12:35; Eur. fr. 638"
    fl.export(store, fl.quotations(store), tmp_path / "again.csv")
    luke, matthew, euripides, _ = rows_of(tmp_path / "again.csv")
    assert imported(luke | {"source_order": "4"}, matthew, euripides) == []
    assert fl.entries(store, fl.quotations(store))[0].sources == "cf. Matt 12:35; Eur. fr. 638; Luke 6:45"


def test_rows_are_joined_and_split_once(store, rows, imported):
    marked = [row | {"state": "valid", "join": "a"} for row in rows]
    assert imported(*marked) == imported(*marked) == []
    (joined,) = fl.quotations(store)
    assert (joined.state, joined.source.units) == ("valid", ("6.45", "6.46"))
    fl.undo(store, joined)
    assert imported(rows[0] | {"split": "τοῦ ἀγαθοῦ"}) == []
    assert [text for text, _ in valid(store)][:2] == ["ἀγαθὸς ἄνθρωπος ἐκ", "τοῦ ἀγαθοῦ θησαυροῦ"]
    assert "split into" in imported(rows[0] | {"kind": "allusion"})[0]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_untouched_sheet_changes_nothing_whatever_its_notes(store, rows, tmp_path, suffix):
    fl.validate(store, rows[0]["id"], note="one\r\ntwo _x000D_ \x0b")
    fl.annotate(store, rows[1]["id"], "λόγος " * 7000)
    fl.export(store, fl.quotations(store), path := tmp_path / f"notes.{suffix}")
    assert fl.import_list(store, path).model_dump(exclude_defaults=True) == {"present": 2}


def test_a_verdict_in_a_list_never_lands_on_wider_words_than_it_names(store, put, imported):
    stock(store, put)
    wide = fl.add(store, "Homily 1", "Lk 6:45")
    assert wide.id in imported({"quoting": "Homily 1 w8-13", "source": "Lk 6:45", "state": "valid"})[0]
    assert valid(store) == []


def test_only_a_workbook_with_nothing_of_hers_is_replaced(store, rows, run, tmp_path):
    fl.validate(store, rows[0]["id"])
    changes = [
        lambda sheet: sheet.parent.create_sheet().append(["my thoughts"]),
        lambda sheet: sheet.cell(2, 30, "beside the table"),
        lambda sheet: setattr(sheet["B2"], "comment", openpyxl.comments.Comment("really?", "me")),
        lambda sheet: setattr(sheet["B2"], "fill", openpyxl.styles.PatternFill("solid", fgColor="FFFF00")),
        lambda sheet: sheet.cell(2, 1, ""),
        lambda sheet: sheet.cell(2, 11, MATTHEW.urn),
    ]
    for change in changes:
        run("export", "-o", path := tmp_path / "sheet.xlsx", "--force")
        run("export", "-o", path)
        change((workbook := openpyxl.load_workbook(path)).active)
        workbook.save(path)
        assert "someone's work" in run("export", "-o", path, status=1).err
