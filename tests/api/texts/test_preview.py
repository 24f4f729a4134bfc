import json

from florilegium.api.texts.preview import preview

SECTIONS = "".join(f"{number}. λόγος [fol. {number}] καὶ νόμος (Jn 1,{number}).\n" for number in range(1, 9))


def test_a_preview_shows_how_a_text_would_be_stored(tmp_path):
    (tmp_path / "homily.txt").write_text(f"ΠΕΡΙ [BOLD] ΑΓΑΠΗΣ\n{SECTIONS}", encoding="utf-8")
    [text] = preview(tmp_path).documents
    assert (text.language, text.levels, text.words, text.units, text.marked) == ("grc", ("section",), 24, 8, 8)
    assert [unit.citation for unit in (*text.first_units, *text.last_units)] == ["1", "2", "3", "6", "7", "8"]
    assert {each.kind.name: each.count for each in text.left_out} == {"REFERENCE": 8, "HEADING": 1, "PAGE_MARK": 8}


def test_the_command_needs_no_store_and_fails_for_a_file_that_would_be_refused(tmp_path, run):
    (tmp_path / "homily.txt").write_text(f"[bold]ΠΕΡΙ ΑΓΑΠΗΣ\n{SECTIONS}", encoding="utf-8")
    printed = run("load", "--preview", tmp_path, "--author", "[red]Basil").out
    assert all(part in printed for part in ("[red]Basil", "Greek", "section", "[fol. 1]", "Nothing was stored"))
    result = run("load", "--preview", tmp_path / "missing.txt", "--format", "json", status=1)
    assert "no such file" in json.loads(result.out)["failures"][0]["message"]
