import re
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from lxml import html

from florilegium.loaders.samples import demo_paths
from florilegium.reports.notebook.shell import show_results

ROOT = Path(__file__).parents[2]
NOTEBOOK = ROOT / "examples" / "verse_to_index.ipynb"
USED = ("Lk", "Ga", "Eph", "Col", "Heb", "Jas", "1Jn", "quis")


def only(*names):
    """Some of the demo's texts. Loading the others would treble the time."""
    return [path for path in demo_paths() if any(f"-{name}-" in f"-{Path(path).name}" for name in names)]


def test_the_notebook_runs_and_each_result_shows_itself(store, monkeypatch, tmp_path):
    monkeypatch.setattr("florilegium.api.texts.demo.demo_paths", lambda: only(*USED))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = [cell for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    shell, shown = InteractiveShell.instance(), []
    try:
        show_results()
        for cell in cells:
            (run := shell.run_cell(cell.source)).raise_error()
            if run.result is not None:
                shown.append(html.fromstring(shell.display_formatter.format(run.result)[0]["text/html"]))
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    passage, quotations, frame, index, verdict, plot = shown
    assert "ἕκαστον γὰρ δένδρον" in passage.text_content()
    assert quotations.xpath("//strong/text()").count("θησαυροῦ") == 2
    assert "Luke 6:45" in frame.text_content()
    assert "6:45" in index.text_content()
    assert verdict.xpath("//strong/text()")[0] in ("Same author", "Different authors", "Undecided")
    assert plot.xpath("//img/@src")[0].startswith("data:image/png;base64,iVBOR")


def test_the_manuals_example_prints_what_it_shows(store, monkeypatch, capsys):
    monkeypatch.setattr("florilegium.api.texts.demo.demo_paths", lambda: only("Lk", "quis"))
    page = (ROOT / "docs" / "notebooks.md").read_text(encoding="utf-8")
    script, printed = re.findall(r"^```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    exec(f"{script}store.close()", {})
    assert capsys.readouterr().out == printed
