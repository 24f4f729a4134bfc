"""Suggested sources in the console, with the shared words marked."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.quotations.excerpts import excerpt
from florilegium.api.quotations.suggestion import Suggestion
from florilegium.api.quotations.unsourced import Unsourced
from florilegium.engine.references.resolver import Resolver
from florilegium.reports.quotations.listing import heading, marked
from florilegium.schema.document import Document
from florilegium.schema.passage import Passage

CONTEXT = 5
DOUBTFUL = 0.15
"""With no score above this, the reader is told that none is likely."""


def suggestion_panel(
    references: Resolver, title: str, text: Document, words: Passage, suggestions: Sequence[Suggestion]
) -> RenderableType:
    """The words, with those that the best suggestion shares marked, and then each suggestion."""
    columns = Column(justify="right"), Column(overflow="fold", ratio=1), Column(overflow="fold", ratio=4)
    grid = Table.grid(*columns, padding=(0, 2), expand=True)
    shared = (ours for each in suggestions[:1] for ours, _ in each.alignment)
    grid.add_row("", Text("the words", "dim"), marked(excerpt(text, words, shared, CONTEXT)))
    for each in suggestions:
        source = references.document(each.source_document)
        wording = marked(excerpt(source, each.source, (theirs for _, theirs in each.alignment), CONTEXT))
        grid.add_row(f"{each.score:.2f}", heading(each.source_reference), wording)
    if not suggestions:
        grid.add_row("", "", Text("No source has any of these words.", "italic"))
    elif suggestions[0].score < DOUBTFUL:
        grid.add_row("", "", Text("None of these is likely. The source may not be among those searched.", "italic"))
    return Panel(grid, box.ROUNDED, title=Text(title), title_align="left", border_style="bright_black")


def unsourced_panels(references: Resolver, listed: Sequence[Unsourced]) -> Iterator[RenderableType]:
    for each in listed:
        text = references.document(each.quoting.document)
        yield suggestion_panel(references, each.quoting_reference, text, each.quoting, each.suggestions)


def unsourced_summary(count: int) -> Text:
    if not count:
        return Text("No words in quotation marks are left without a source.")
    passages = "1 passage in quotation marks has" if count == 1 else f"{count:,} passages in quotation marks have"
    return Text(f"{passages} no source. `florilegium review` or `florilegium add` gives one.")
