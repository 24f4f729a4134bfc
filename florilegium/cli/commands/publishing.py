"""The index and the apparatus."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.commands.export import FORMAT_HELP, OutputOption, destination_of
from florilegium.cli.console import ForceOption, messages, opened_store
from florilegium.schema.formats import IndexFormat, format_of
from florilegium.schema.reference import Granularity, Numbering

if TYPE_CHECKING:
    from florilegium.schema.quotation import Quotation
    from florilegium.store.connection import Store

app = typer.Typer()

StatesOption = Annotated[
    list[filters.StateChoice] | None,
    typer.Option(
        help="The states to take. Repeat it for several. By default all but invalid, and for Word and LaTeX valid."
    ),
]
NumberingsOption = Annotated[
    list[Numbering] | None,
    typer.Option(
        case_sensitive=False,
        help="The numbering of the Bible, in what you give and what is printed. Repeat it for a second in brackets. "
        "By default the style's, else that which the quoted editions share, else the Septuagint's.",
    ),
]
FormatOption = Annotated[IndexFormat | None, typer.Option(help=FORMAT_HELP)]


@app.command()
def index(
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    state: StatesOption = None,
    min_score: filters.MinScoreOption = None,
    numbering: NumberingsOption = None,
    style: StyleOption = None,
    granularity: filters.GranularityOption = Granularity.LINE,
    format: FormatOption = None,
    output: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Print the index of Scripture and of other sources: each quoted passage, with the places that quote it."""
    from florilegium.api.quotations.index import scripture_index
    from florilegium.reports.quotations.publishing import export_index

    format = format_of(IndexFormat, output, format)
    destination, states = destination_of(output, format), _states(state, format)
    with opened_store(style) as store:
        chosen, others = _chosen(store, within, against, states, min_score, numbering, format)
        made = scripture_index(store, chosen, granularity, numbering=numbering, limits=_limits(within, against))
        export_index(store, made, destination, format, states=states, force=force)
    _report(output, format, chosen, others)


@app.command()
def apparatus(
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    state: StatesOption = None,
    min_score: filters.MinScoreOption = None,
    numbering: NumberingsOption = None,
    style: StyleOption = None,
    granularity: filters.GranularityOption = Granularity.LINE,
    text: Annotated[
        bool | None,
        typer.Option(help="Write the text itself, with the entries as its footnotes. By default only in LaTeX."),
    ] = None,
    format: FormatOption = None,
    output: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Print the apparatus of sources: each quotation in the order of the text, with its words and its sources."""
    from florilegium.api.quotations.apparatus import apparatus as apparatus_of
    from florilegium.reports.quotations.publishing import export_apparatus

    format = format_of(IndexFormat, output, format)
    destination, states = destination_of(output, format), _states(state, format)
    if text and format in (IndexFormat.CSV, IndexFormat.XLSX):
        raise typer.BadParameter("a table cannot hold the text; leave out --text, or give -o FILE.docx.")
    shown = (format is IndexFormat.LATEX if text is None else text) and (within or True)
    with opened_store(style) as store:
        chosen, others = _chosen(store, within, against, states, min_score, numbering, format)
        made = apparatus_of(
            store, chosen, granularity, text=shown, numbering=numbering, limits=_limits(within, against)
        )
        export_apparatus(store, made, destination, format, states=states, force=force)
    _report(output, format, chosen, others)


def _states(asked: list[filters.StateChoice] | None, format: IndexFormat) -> list[str]:
    return filters.states(asked or ([filters.StateChoice.VALID] if format.is_for_publishers else filters.NOT_REJECTED))


def _limits(within: list[str] | None, against: list[str] | None) -> list[str]:
    return [*(within or ()), *(against or ())]


def _chosen(
    store: "Store",
    within: list[str] | None,
    against: list[str] | None,
    states: list[str],
    min_score: float | None,
    numbering: list[Numbering] | None,
    format: IndexFormat,
) -> tuple[Sequence["Quotation"], Sequence["Quotation"]]:
    """The quotations in these states and, where the file will not say that it lacks them, those in the others."""
    from florilegium.api.quotations.listing import NOT_REJECTED, selected_quotations

    read = {*states, *(NOT_REJECTED if format.is_for_publishers else ())}
    found = selected_quotations(store, within, against, read, min_score, numbering=numbering[0] if numbering else None)
    return [each for each in found if each.state in states], [each for each in found if each.state not in states]


def _report(
    output: Path | None, format: IndexFormat, chosen: Sequence["Quotation"], others: Sequence["Quotation"]
) -> None:
    from florilegium.reports.quotations.legends import account

    if output or format.is_for_publishers:
        messages.print(*[f"Wrote {output}."] * bool(output), account(chosen, others))
