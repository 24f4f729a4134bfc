"""Refining the bounds of known quotations."""

from typing import Annotated

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import (
    Format,
    FormatOption,
    NoteOption,
    ReviewerOption,
    console,
    opened_store,
    print_json,
    progress_bar,
)
from florilegium.schema.errors import RefusedError

app = typer.Typer()


@app.command()
def refine(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help="One quotation. Or else select with --in.")] = None,
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    accept: Annotated[bool, typer.Option("--accept", help="Store the proposed bounds.")] = False,
    quoting: Annotated[str | None, typer.Option(metavar="REFERENCE", help="Store these quoting words instead.")] = None,
    source: Annotated[str | None, typer.Option(metavar="REFERENCE", help="Store these source words instead.")] = None,
    numbering: filters.NumberingOption = None,
    style: StyleOption = None,
    limit: Annotated[int, typer.Option(min=0, help="How many proposals to show, or 0 for all. JSON has all.")] = 20,
    note: NoteOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Propose word-exact bounds for known quotations, and accept or edit them.

    To edit a proposal, accept it, then give the words of either side by reference. That is stored at once.
    """
    from florilegium.api.quotations import refinement
    from florilegium.reports.quotations.listing import side_by_side
    from florilegium.reports.quotations.refinement import proposal_panels, refinement_summary

    edits = quoting is not None or source is not None
    if id is not None and (within or against):
        raise RefusedError("Give a quotation's id or a selection, not both.")
    if accept and edits:
        raise RefusedError("Accept the proposal first, then edit it with --quoting or --source.")
    if id is None and (edits or not (within or against)):
        raise RefusedError("Give a quotation's id." if edits else "Give a quotation's id, or select texts with --in.")
    with opened_store(style) as store:
        if id is not None and edits:
            edited = refinement.set_bounds(
                store, id, quoting=quoting, source=source, numbering=numbering, by=by, note=note
            )
            print_json(edited) if format is Format.JSON else console.print(*side_by_side(store, [edited]))
            return
        with progress_bar() as progress:
            result = refinement.refine(store, within, against, only=id, numbering=numbering, progress=progress)
        if accept:
            refinement.accept_bounds(store, result.proposals, by=by, note=note)
        if format is Format.JSON:
            print_json(result)
            return
        shown = result.proposals[: limit or None]
        for panel in proposal_panels(store, shown):
            console.print(panel)
        console.print(refinement_summary(result, len(shown), accept))
