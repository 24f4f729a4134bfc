"""The history of quotations."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.schema.quotation import Action, Decision

_SHOWN = 20


def decision_table(decisions: Sequence[Decision], in_full: bool = False) -> RenderableType:
    if not decisions:
        return Text("No one has decided on it.")
    headings = (Column("Quotation", no_wrap=True), "Action", "State", "By", "When", Column("Note", overflow="fold"))
    table = Table(*headings, box=box.SIMPLE_HEAD)
    for each in decisions:
        state = each.after if each.after is each.before else f"{each.before} → {each.after}"
        words = f"“{each.quoting_text}”" if in_full and each.action.is_verdict else None
        note = "\n".join(filter(None, (each.note, each.detail, words, f"step {each.step}" * in_full)))
        cells = each.quotation, each.action, state, each.by, f"{each.at.astimezone():%Y-%m-%d %H:%M}", note
        table.add_row(*map(Text, cells))
    return table


def step_summary(decisions: Sequence[Decision]) -> RenderableType:
    """What one command did: each decision if they are few, and how to undo them all if they are several."""
    table, count = decision_table(decisions[:_SHOWN]), len({each.quotation for each in decisions})
    if count < 2 or decisions[0].action is Action.UNDO:
        return Group(table, Text(f"{count:,} in all.")) if count > _SHOWN else table
    return Group(table, Text(f"{count:,} in all. `florilegium undo {decisions[0].step}` takes them all back."))
