"""Making entries as an editor does: sources, their kinds and their order, joins and splits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.commands.verdicts import Id, print_decisions
from florilegium.cli.console import Format, FormatOption, NoteOption, ReviewerOption, console, opened_store, print_json
from florilegium.cli.filters import NumberingOption

if TYPE_CHECKING:
    from florilegium.api.quotations.listing import CitedQuotation
    from florilegium.store.connection import Store

app = typer.Typer()
Kind = Literal["verbatim", "altered", "allusion"]


@app.command()
def add(
    quoting: Annotated[str, typer.Argument(help="The quoting words, such as 'Quis dives 17.2', or a quotation's id.")],
    source: Annotated[
        str,
        typer.Argument(help="What they quote: 'Lk 6:45', 'Mc 10, 25; cf. Mt 19, 24', or 'unloaded: Didache 9.5'."),
    ],
    kind: Annotated[Kind | None, typer.Option(help="How closely they quote it.")] = None,
    valid: Annotated[bool, typer.Option("--valid", help="Accept it at once, with these bounds.")] = False,
    note: NoteOption = None,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Give some words a source, beside any that they have. It is refinable until it has a verdict."""
    from florilegium.api.quotations.entries import add_sources

    with opened_store(style) as store:
        added = add_sources(store, quoting, source, kind=kind, valid=valid, note=note, numbering=numbering, by=by)
        print_json(added[0]) if format is Format.JSON else _print_panels(store, added)


@app.command()
def kind(
    id: Id,
    kind: Annotated[Kind, typer.Argument(help="An index marks an allusion with cf.")],
    note: NoteOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Say whether a quotation is verbatim, altered or an allusion."""
    from florilegium.api.quotations.decisions import set_kind

    with opened_store() as store:
        print_decisions(set_kind(store, id, kind, by=by, note=note), format)


@app.command()
def order(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The quotations, first source first.")],
    note: NoteOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Put the sources of the same words in order."""
    from florilegium.api.quotations.entries import order_sources

    with opened_store() as store:
        print_decisions(order_sources(store, ids, by=by, note=note), format)


@app.command()
def join(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Neighbouring quotations of one text.")],
    note: NoteOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Make one quotation of neighbouring ones. `undo` on its id parts them again."""
    from florilegium.api.quotations.entries import join

    with opened_store() as store:
        joined = join(store, ids, by=by, note=note)
        print_json(joined) if format is Format.JSON else _print_panels(store, [joined])


@app.command()
def split(
    id: Id,
    at: Annotated[list[str], typer.Argument(help="The first words of the second part, or a reference to them.")],
    note: NoteOption = None,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Make two quotations of one. `undo` on the id of either joins them again."""
    from florilegium.api.quotations.entries import split

    with opened_store(style) as store:
        parts = split(store, id, " ".join(at), numbering=numbering, by=by, note=note)
        print_json(parts) if format is Format.JSON else _print_panels(store, parts)


@app.command()
def dismiss(
    reference: Annotated[list[str], typer.Argument(help="The words, as `unsourced` cites them.")],
    note: NoteOption = None,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Say that words in quotation marks are speech or a title, and quote nothing. `undo` takes it back."""
    from florilegium.api.quotations.entries import dismiss

    with opened_store(style) as store:
        print_decisions([dismiss(store, " ".join(reference), numbering=numbering, by=by, note=note)], format)


def _print_panels(store: "Store", chosen: "Sequence[CitedQuotation]") -> None:
    from florilegium.reports.quotations.listing import side_by_side

    console.print(*side_by_side(store, chosen))
