"""Listing quotations."""

from typing import Annotated

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json
from florilegium.schema.reference import Granularity

app = typer.Typer()

_PANELS = 50


@app.command()
def quotations(
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    state: filters.StateOption = filters.NOT_REJECTED,
    min_score: filters.MinScoreOption = None,
    numbering: filters.NumberingOption = None,
    style: StyleOption = None,
    granularity: filters.GranularityOption = Granularity.WORD,
    context: Annotated[int, typer.Option(min=0, max=500, help="The words to show on each side.")] = 8,
    limit: Annotated[
        int | None, typer.Option(min=0, help=f"How many to show, or 0 for all. By default {_PANELS}, and all as JSON.")
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Show stored quotations: both texts side by side, with the words that they share marked."""
    from florilegium.api.quotations.listing import quotations
    from florilegium.reports.quotations.listing import side_by_side, tally

    with opened_store(style) as store:
        chosen = quotations(
            store, within, against, filters.states(state), min_score, numbering=numbering, granularity=granularity
        )
        if format is Format.JSON:
            print_json(chosen[: limit or None])
            return
        shown = chosen[: _PANELS if limit is None else limit or None]
        for panel in side_by_side(store, shown, context):
            console.print(panel)
        console.print(tally(chosen, len(shown)))
