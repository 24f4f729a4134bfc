"""The index and the apparatus."""

from typing import Annotated

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.commands.export import FORMAT_HELP, OutputOption, destination_of
from florilegium.cli.console import ForceOption, messages, opened_store
from florilegium.schema.formats import IndexFormat, format_of
from florilegium.schema.reference import Granularity, Numbering

app = typer.Typer()

NumberingsOption = Annotated[
    list[Numbering] | None,
    typer.Option(
        case_sensitive=False,
        help="The numbering of the Bible, in what you give and what is printed. Repeat it for a second in brackets. "
        "By default the style's, else that which the quoted editions share, else the Septuagint's.",
    ),
]


@app.command()
def index(
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    state: filters.StateOption = filters.NOT_REJECTED,
    min_score: filters.MinScoreOption = None,
    numbering: NumberingsOption = None,
    style: StyleOption = None,
    granularity: filters.GranularityOption = Granularity.LINE,
    format: Annotated[IndexFormat | None, typer.Option(help=FORMAT_HELP)] = None,
    output: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Print the scripture index, as at the back of an edition: each quoted verse, with the places that quote it."""
    from florilegium.api.quotations.index import scripture_index
    from florilegium.api.quotations.listing import quotations
    from florilegium.reports.quotations.exports import export_index
    from florilegium.reports.quotations.listing import tally

    format = format_of(IndexFormat, output, format)
    destination, given = destination_of(output, format), next(iter(numbering or ()), None)
    with opened_store(style) as store:
        chosen = quotations(store, within, against, filters.states(state), min_score, numbering=given)
        made = scripture_index(store, chosen, granularity, numbering=numbering)
        export_index(store, made, destination, format, force=force)
    if output:
        messages.print(f"Wrote {output}.", tally(chosen))
