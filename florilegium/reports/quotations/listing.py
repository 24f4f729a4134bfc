"""Quotations in the console: the two texts side by side, with the words that they share marked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from florilegium.api.quotations.entries import entries
from florilegium.api.quotations.excerpts import CONTEXT, Excerpt, Role, excerpts
from florilegium.api.quotations.listing import CitedQuotation
from florilegium.schema.quotation import Quotation, State
from florilegium.store.connection import Store

STATE_STYLES = {
    State.REFINABLE: "cyan",
    State.SUGGESTED: "yellow",
    State.VALID: "green",
    State.INVALID: "red",
    State.DISPUTED: "bold magenta",
}
ROLE_STYLES = {Role.CONTEXT: "dim", Role.QUOTED: "", Role.SHARED: "bold green"}
LOST = "its words are gone from the edition"


def side_by_side(store: Store, chosen: Sequence[CitedQuotation], context: int = CONTEXT) -> Iterator[RenderableType]:
    """A panel for each quotation. Print them one by one, or all at once as a `rich.console.Group`."""
    several = Counter(each.quoting.passage for each in chosen)
    shared = entries(store, (each for each in chosen if several[each.quoting.passage] > 1))
    sources = {each: entry.sources for entry in shared if len(entry.quotations) > 1 for each in entry.quotations}
    for quotation, (quoting, source) in zip(chosen, excerpts(store, chosen, context), strict=True):
        references = (
            heading(quotation.quoting_reference, quotation.quoting.lost),
            heading(quotation.source_reference, quotation.source.lost),
        )
        texts = marked(quoting), marked(source) if quotation.source.document else Text("not loaded", "dim")
        panel = quotation_panel(quotation, references, texts)
        if remark := quotation.disagreement or sources.get(quotation.id):
            panel.subtitle, panel.subtitle_align = Text(remark, "default"), "left"
        yield panel


def quotation_panel(quotation: Quotation, *rows: Iterable[RenderableType]) -> Panel:
    """Rows of two cells, the quoting text's and the source's, under what is known of the quotation."""
    columns = (Column(ratio=1, overflow="fold") for _ in range(2))
    grid = Table.grid(*columns, padding=(0, 3), expand=True)
    for row in rows:
        grid.add_row(*row)
    score = None if quotation.score is None else f"score {quotation.score:.2f}"
    origin = None if quotation.state is State.SUGGESTED else f"origin: {quotation.origin}"
    facts = (Text(fact) for fact in (score, quotation.kind, origin, "no longer in use" * quotation.retired) if fact)
    title = Text(" · ").join([Text(quotation.id), Text(quotation.state, STATE_STYLES[quotation.state]), *facts])
    return Panel(grid, box.ROUNDED, title=title, title_align="left", border_style="bright_black")


def heading(reference: str, lost: bool = False) -> Text:
    return Text.assemble((reference, "bold"), (f" ({LOST})" if lost else "", "red"))


def marked(excerpt: Excerpt, cursor: int | None = None, cut: tuple[bool, bool] = (False, False)) -> Text:
    """With brackets round the quoted words, so that the bounds show without colour too.

    `cursor` is the number of a piece. `cut` says at which ends the quoted words go on beyond the excerpt.
    """
    text, inside = Text(), cut[0]
    for number, (role, words) in enumerate((*excerpt, (Role.QUOTED if cut[1] else Role.CONTEXT, ""))):
        if inside != (role is not Role.CONTEXT):
            inside = not inside
            text.append("⟪" if inside else "⟫", "magenta")
        text.append(words, ROLE_STYLES[role] + " reverse" * (number == cursor))
    return text


def tally(chosen: Sequence[Quotation], shown: int | None = None) -> Text:
    """Such as `12 quotations: 10 suggested, 2 valid.`"""
    if not chosen:
        return Text("No quotation matches. `florilegium detect` finds them, and `florilegium import` loads known ones.")
    counts = Counter(each.state for each in chosen)
    states = ", ".join(f"{counts[state]:,} {state}" for state in State if counts[state])
    text = Text(f"{len(chosen):,} quotation{'s' * (len(chosen) != 1)}: {states}.")
    if lost := sum(each.lost for each in chosen):
        text.append(f" The words of {lost:,} are gone from the edition.", "red")
    if shown is not None and shown < len(chosen):
        text.append(f" The first {shown:,} are shown; `florilegium quotations --limit 0` shows all.")
    return text
