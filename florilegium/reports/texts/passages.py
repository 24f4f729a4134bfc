"""Passages for the console."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from florilegium.api.texts.passages import Excerpt


def excerpt_view(excerpt: Excerpt) -> RenderableType:
    """The reference, each verse or line beside its number, and the edition."""
    lines = Table.grid(padding=(0, 2))
    lines.add_column(style="dim", justify="right", no_wrap=True)
    lines.add_column(overflow="fold")
    for line in excerpt.lines:
        lines.add_row(Text(line.unit), Text(line.text))
    source = [", ".join(filter(None, [excerpt.author, excerpt.title])), excerpt.edition, excerpt.document]
    if excerpt.file_lines:
        source.append("The lines are those of the file, not of the printed edition.")
    notes = (Text(note, "yellow") for note in excerpt.notes)
    return Group(Text(excerpt.reference, "bold"), lines, *notes, Text("\n".join(filter(None, source)), "dim"))
