import pytest

import florilegium as fl
from tests.scripture import LORD, TREASURE, stock

VERSES = "Lk 6:46\tτί δέ με καλεῖτε κύριε κύριε καὶ οὐ ποιεῖτε ἃ λέγω\n"


def write(path, store, text=b"new", **options):
    with fl.OutputFile(path, store, **options).opened() as file:
        file.write(text)


def test_only_what_florilegium_wrote_and_no_one_touched_is_replaced(store, tmp_path):
    write(path := tmp_path / "out.txt", store, b"first")
    write(path, store)
    path.write_bytes(b"new, with her remarks")
    with pytest.raises(fl.InputError, match="--force"):
        write(path, store)
    write(path, store, force=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


def test_a_file_that_she_saves_while_the_job_runs_is_kept(store, tmp_path):
    with pytest.raises(fl.InputError), fl.OutputFile(path := tmp_path / "out.txt", store).opened():
        path.write_bytes(b"hers")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"hers"]


def test_no_command_replaces_an_edition_a_backup_or_a_sheet_of_verdicts(store, put, run, tmp_path):
    fl.validate(store, stock(store, put, TREASURE, LORD)[0])
    (edition := tmp_path / "luke.csv").write_text(VERSES, encoding="utf-8")
    run("load", edition)
    run("backup", backup := tmp_path / "backup.csv")
    run("export", "-o", sheet := tmp_path / "sheet.csv")
    (link := tmp_path / "link.csv").hardlink_to(edition)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for command in (["export"], ["index"], ["share", "--in", "Homily"]):
        for path in (edition, link, backup):
            assert "never overwritten" in run(*command, "-o", path, "--force", status=1).err
    assert "someone's work" in run("index", "-o", sheet, status=1).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
