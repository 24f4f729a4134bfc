"""An audit in the console, and as a table for the editor."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.checks.audit import Audit, Finding
from florilegium.api.outputs import OutputFile
from florilegium.api.quotations.excerpts import excerpt, same_words
from florilegium.engine.audit import Fault
from florilegium.reports.quotations.listing import heading, marked
from florilegium.reports.tables import write_table
from florilegium.store.connection import Store
from florilegium.store.library import document

_STYLES = {Fault.MISPLACED: "red", Fault.INCOMPLETE: "yellow", Fault.UNRESOLVED: "magenta", Fault.MISSED: "cyan"}
_COLUMNS = (
    *("fault", "quoting_reference", "line", "quoting_text", "cited_reference", "cited_text"),
    *("source_reference", "source_text", "score", "strength", "cited_strength", "cause", "quotation"),
)


def finding_panels(store: Store, findings: Sequence[Finding]) -> Iterator[RenderableType]:
    for each in findings:
        grid = Table.grid(
            Column(style="dim"),
            Column(overflow="fold", ratio=1),
            Column(overflow="fold", ratio=4),
            padding=(0, 2),
            expand=True,
        )
        text = document(store, each.quoting.document)
        shared = (ours for ours, _ in each.alignment)
        grid.add_row("words", heading(each.quoting_reference), marked(excerpt(text, each.quoting, shared, 4)))
        if each.cited:
            cited = document(store, each.cited.document)
            shared = (theirs for _, theirs in same_words(text, each.quoting, cited, each.cited))
            grid.add_row("cited", heading(each.cited_reference or ""), marked(excerpt(cited, each.cited, shared, 0)))
        elif each.cited_reference:
            grid.add_row("cited", heading(each.cited_reference))
        if each.cause:
            grid.add_row("", "", Text(each.cause, "italic"))
        if each.source:
            source, shared = document(store, each.source.document), (theirs for _, theirs in each.alignment)
            grid.add_row("fits", heading(each.source_reference or ""), marked(excerpt(source, each.source, shared, 4)))
        facts = (each.quotation, each.line and f"file line {each.line}", each.score and f"score {each.score:.2f}")
        title = Text(" · ").join([Text(each.fault, _STYLES[each.fault]), *(Text(str(fact)) for fact in facts if fact)])
        yield Panel(grid, box.ROUNDED, title=title, title_align="left", border_style="bright_black")


def audit_summary(result: Audit) -> Text:
    counts = Counter(each.fault for each in result.findings)
    faults = ", ".join(f"{counts[fault]:,} {fault}" for fault in Fault if counts[fault]) or "nothing to report"
    references = f"{result.references:,} reference{'s' * (result.references != 1)}"
    return Text(f"Checked {references} in {result.documents:,} document{'s' * (result.documents != 1)}: {faults}.")


def write_audit(result: Audit, path: str | Path | OutputFile) -> None:
    """Write a row for each finding, as CSV or XLSX according to the file's name."""
    rows = ([getattr(each, column) for column in _COLUMNS] for each in result.findings)
    widths = {column: 50 for column in _COLUMNS if column.endswith("text")}
    write_table(path, _COLUMNS, rows, widths | {"fault": 12, "quoting_reference": 30, "cause": 30})
