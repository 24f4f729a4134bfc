"""The examples of the docstrings and of the manual, run as they are printed."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

from scripts.document_examples import PAGES as WORKED
from scripts.document_examples import Examples, masked

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

WITH_EXAMPLES = [
    ".".join(source.relative_to(ROOT).with_suffix("").parts)
    for source in sorted((ROOT / "florilegium").rglob("*.py"))
    if b">>> " in source.read_bytes()
]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def test_the_worked_examples_print_what_the_manual_shows(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = Examples()
    for name in WORKED:
        page = (ROOT / "docs" / name).read_text(encoding="utf-8")
        assert masked(examples.renewed(page)) == masked(page), "run scripts/document_examples.py"


def test_the_python_and_the_cypher_run(store, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks("python.md", "python")), {})
    assert blocks("python.md", "text")[0] in capsys.readouterr().out
    assert ",valid," in (tmp_path / "quotations.csv").read_text(encoding="utf-8")
    assert all(store.read(statement) for statement in blocks("graph.md", "cypher"))


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(importlib.import_module(module))
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / (file or page.name), heading) for file, heading in links]
    assert [each for each in targets if not each[0].exists() or (each[1] and each[1] not in headings(each[0]))] == []


def headings(page):
    """As GitHub makes them into anchors."""
    found = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in found]
