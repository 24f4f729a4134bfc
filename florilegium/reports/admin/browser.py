"""The saved queries and their rows, for the console."""

from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from florilegium.queries.pack import SavedQuery


def queries_table(queries: Iterable[SavedQuery]) -> Table:
    table = Table(Column("query", no_wrap=True), "about", "returns", box=box.SIMPLE_HEAD)
    for query in queries:
        table.add_row(Text(query.name), Text((query.subject or "").upper()), Text(query.description))
    return table


def rows_table(rows: Sequence[Mapping[str, object]]) -> RenderableType:
    if not rows:
        return Text("No rows.")
    if "text" in rows[0]:
        return _records(rows)
    table = Table(*(Column(name, overflow="fold") for name in rows[0]), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(_cell, row.values()))
    return table


def _records(rows: Sequence[Mapping[str, object]]) -> Table:
    """One line for each field, since running text does not fit beside six other columns."""
    table = Table.grid(Column(style="dim"), Column(overflow="fold"), padding=(0, 2))
    for number, row in enumerate(rows):
        if number:
            table.add_row()
        for name, value in row.items():
            if value is not None:
                table.add_row(name, _cell(value))
    return table


def _cell(value: object) -> Text:
    return Text(" › ".join(value) if isinstance(value, list) else "" if value is None else str(value))
