"""The history of quotations."""

from collections.abc import Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.schema.quotation import Decision


def decision_table(decisions: Sequence[Decision]) -> RenderableType:
    if not decisions:
        return Text("No one has decided on it.")
    headings = (Column("Quotation", no_wrap=True), "Action", "State", "By", "When", Column("Note", overflow="fold"))
    table = Table(*headings, box=box.SIMPLE_HEAD)
    for each in decisions:
        state = each.after if each.after is each.before else f"{each.before} → {each.after}"
        note = "\n".join(filter(None, (each.note, each.detail)))
        cells = each.quotation, each.action, state, each.by, f"{each.at.astimezone():%Y-%m-%d %H:%M}", note
        table.add_row(*map(Text, cells))
    return table
