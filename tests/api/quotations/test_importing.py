import json
from datetime import date, time

import openpyxl
import pytest

from florilegium.api.quotations import decisions as verdicts
from florilegium.api.quotations.entries import add
from florilegium.api.quotations.importing import import_list
from florilegium.api.quotations.listing import quotation, quotations
from florilegium.reports.quotations.exports import export
from florilegium.schema.quotation import State
from tests.conftest import EMPTY
from tests.library import HOMILY, suggest
from tests.scripture import LORD, LUKE, TREASURE, rows_of, stock, write_rows
from tests.sources import URN, section


def listed(store, states=tuple(State)):
    return [(each.quoting_reference, each.source_reference, each.state) for each in quotations(store, states=states)]


def test_the_editors_references_come_in_once(store, put, run, tmp_path):
    stock(store, put)
    (tmp_path / "text.xml").write_text(
        section(
            'λέγει <quote>τί δέ με καλεῖτε<ref cRef="NA:Lk:6:46"/></quote> καὶ\n'
            '<seg type="allusion">ποιμαίνει<ref cRef="LXX:Ps:22:1"/></seg>\n'
            '<quote>οὐδέν<ref cRef="NA:Lk:6:99"/></quote>'
        ),
        encoding="utf-8",
    )
    run("load", tmp_path / "text.xml")
    first = run("import", "--in", URN, status=1)
    assert "Added as refinable: 2. Not imported: 1." in first.out
    assert "text.xml, line 7: NA:Lk:6:99" in first.err
    again = json.loads(run("import", "--in", "De prova 1 w1-6", "--format", "json").out)
    assert (again["added"], again["present"]) == (0, 1)
    assert [(each.quoting.text, each.kind, each.origin) for each in quotations(store)] == [
        ("τί δέ με καλεῖτε", None, "edition"),
        ("ποιμαίνει", "allusion", "edition"),
    ]


def test_a_list_loads_but_for_its_bad_rows(store, put, run, tmp_path):
    stock(store, put)
    (path := tmp_path / "list.csv").write_text(
        "Start;End;Bible;Numbering;State\n"
        '1 w8;1 w13;"Lk 6,45; Mt 12,35"\n'
        "2 w4;;Ps 23:1;English;Valid\n"
        "3;;Lk 6:45\n"
        "2;;Lk 6:45;Greek\n"
        "2;;Lk 6:45;;perhaps\n"
        "2;;\n"
        "2;;Homily 2 w1-3\n",
        encoding="utf-8",
    )
    errors = run("import", path, "--in", "Homily", status=1).err
    assert sorted(listed(store)) == [
        ("Homily 1 w8-13", "Luke 6:45", "refinable"),
        ("Homily 1 w8-13", "Matt 12:35", "refinable"),
        ("Homily 2 w4-6", "Ps 22:1", "valid"),
    ]
    causes = ["Homily 3: ", "'Greek' is not a numbering", "'perhaps' is not a state", "a place is missing", "a passage"]
    for line, cause in enumerate(causes, 4):
        assert f"list.csv, line {line}: {cause}" in errors
    again = import_list(store, path, work="Homily")
    assert (again.added, again.present, again.verdicts) == (0, 3, 0)


def test_a_file_that_is_no_list_is_refused(store, run, tmp_path):
    (path := tmp_path / "list.csv").write_text("name,age\nPhilo,60\n")
    assert "has no header row with the columns 'quoting' and 'source'" in run("import", path, status=1).err


def test_adding_by_reference(store, put, run):
    (treasure,) = stock(store, put, TREASURE)
    assert add(store, "Homily 1 w8-13", "Lk 6:45 w2-7").id == treasure
    add(store, "Homily 2", "Lk 6:46")
    added = json.loads(run("add", "Homily 2 w4-5, 7", "Lk 6:46", "--valid", "--note", "so", "--format", "json").out)
    assert (added["state"], added["origin"], added["quoting"]["text"]) == ("valid", "user", "τί δέ … καλεῖτε")
    assert [each.note for each in verdicts.history(store, added["id"])] == [None, "so"]
    assert len(listed(store)) == 2


def test_an_edited_workbook_imports_as_verdicts(store, put, run, tmp_path):
    treasure, lord = stock(store, put, TREASURE, LORD)
    verdicts.validate(store, lord, note="=1+1")
    run("export", "-o", path := tmp_path / "sheet.xlsx")
    workbook = openpyxl.load_workbook(path)
    header, first, second = workbook.active.rows
    note = [cell.value for cell in header].index("note")
    assert (second[note].value, second[note].data_type) == ("=1+1", "s")
    first[1].value, first[note].value, second[1].value = "valid", "sure", "invalid"
    workbook.save(path)

    assert "import it first" in run("export", "-o", path, status=1).err
    assert "Verdicts recorded: 2. Notes recorded: 1." in run("import", path, "--by", "editor").out
    assert [(each.action, each.by, each.note) for each in verdicts.history(store, treasure)] == [
        ("validate", "editor", "sure")
    ]
    assert [each.action for each in verdicts.history(store, lord)] == ["validate", "undo", "reject"]
    assert run("import", path).out == "Already stored: 2.\n"
    run("export", "-o", path)


@pytest.fixture
def sheet(store, put, tmp_path):
    """The rows of an export of two suggestions."""
    stock(store, put, TREASURE, LORD)
    export(store, quotations(store), tmp_path / "export.csv")
    return rows_of(tmp_path / "export.csv")


def test_a_stale_sheet_never_overrides_a_newer_decision(store, sheet, tmp_path):
    edited, untouched = sheet
    verdicts.reject(store, [edited["id"], untouched["id"]], by="second")
    report = import_list(store, write_rows(tmp_path / "stale.csv", [edited | {"state": "valid"}, untouched]))
    [problem] = report.problems
    assert (problem.line, report.verdicts) == (2, 0)
    assert "reject by second" in problem.cause
    assert len(listed(store, "invalid")) == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([{"state": "valid"}, {"state": "invalid"}], "lines 2 and 3 give one quotation different states"),
        ([{"state": "valid", "source_reference": "Mt 12:35"}], "Mt 12:35 is not the source"),
        ([{"state": "valid", "version": "new"}], "'new' is not a version"),
    ],
)
def test_a_doubtful_edit_is_reported_and_not_applied(store, sheet, tmp_path, changes, cause):
    report = import_list(store, write_rows(tmp_path / "sheet.csv", [sheet[0] | change for change in changes]))
    assert [cause in problem.cause for problem in report.problems] == [True] * len(changes)
    assert quotation(store, sheet[0]["id"]).version == 0


def test_a_verdict_on_a_withdrawn_suggestion_is_kept(store, sheet, tmp_path):
    assert suggest(store, sources=(LUKE.whole,)).withdrawn == 2
    report = import_list(store, write_rows(tmp_path / "sheet.csv", [sheet[0] | {"state": "valid"}, sheet[1]]))
    assert report.withdrawn == 1
    assert listed(store) == [("Homily 1 w8-13", "Luke 6:45 w2-7", "valid")]


@pytest.mark.parametrize("granularity", ["word", "work"])
def test_an_export_rebuilds_its_quotations_in_another_store(store, put, tmp_path, granularity):
    stock(store, put)
    note = '\'=SUM(1;2)\n“quoted”, "twice"'
    verdicts.validate(store, add(store, "Homily 1 w8-10", "Lk 6:45 w2-4"), note=note)
    if granularity == "word":
        verdicts.reject(store, add(store, "Homily 2 w4-5, 7", "Lk 6:46"))
    before = listed(store)
    export(store, quotations(store, HOMILY.urn, states=State, granularity=granularity), path := tmp_path / "all.csv")
    store.write(EMPTY)
    stock(store, put)
    assert import_list(store, path).problems == ()
    assert listed(store) == before
    assert [each.note for each in verdicts.history(store, quotations(store)[0])] == [note]


def test_a_row_with_a_stray_separator_is_reported_and_the_rest_load(store, put, tmp_path):
    stock(store, put)
    (path := tmp_path / "list.csv").write_text("quoting,source,note\n1,Lk 6,45,so\n2,Lk 6:46,,\n1,Lk 6,45,\n")
    report = import_list(store, path, work="Homily")
    assert [(each.line, each.cause[:30]) for each in report.problems] == [
        (line, "has more cells than the header") for line in (2, 4)
    ]
    assert listed(store) == [("Homily 2", "Luke 6:46", "refinable")]


def test_places_that_a_spreadsheet_has_changed(store, put, tmp_path):
    stock(store, put)
    workbook = openpyxl.Workbook()
    for start, end in ("start", "end"), (1.10, 1.13), (1.8, 1.10), (2.4, 2.5), (time(1, 8), ""), (date(2020, 8, 1), ""):
        workbook.active.append([start, end, "source" if start == "start" else "Lk 6:45"])
    workbook.save(path := tmp_path / "list.xlsx")
    number, *dates = import_list(store, path, work=HOMILY.urn).problems
    assert (number.line, [each.line for each in dates]) == (2, [5, 6])
    assert "may be 1.1 or 1.10; format the column as text" in number.cause
    assert all("into the date or time" in each.cause for each in dates)
    assert sorted(quoting for quoting, *_ in listed(store)) == ["Homily 1 w8-10", "Homily 2 w4-5"]


def test_a_sheet_with_a_mistyped_verdict_is_not_overwritten(store, sheet, run, tmp_path):
    path = write_rows(tmp_path / "sheet.csv", [sheet[0] | {"state": "vaild"}])
    assert "import it first" in run("export", "-o", path, status=1).err
