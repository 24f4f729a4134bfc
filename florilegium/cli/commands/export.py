"""Exporting quotations."""

import sys
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import ForceOption, messages, opened_store, progress_bar
from florilegium.schema.formats import ExportFormat, format_of
from florilegium.schema.reference import Granularity

app = typer.Typer()

OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="The file to write. By default, standard output.")
]
FORMAT_HELP = "The kind of file. By default its name decides."


@app.command()
def export(
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    state: Annotated[
        list[filters.StateChoice] | None,
        typer.Option(help="The states to take. Repeat it for several. By default all but invalid, and for TEI valid."),
    ] = None,
    min_score: filters.MinScoreOption = None,
    numbering: filters.NumberingOption = None,
    style: StyleOption = None,
    granularity: filters.GranularityOption = Granularity.WORD,
    format: Annotated[ExportFormat | None, typer.Option(help=FORMAT_HELP)] = None,
    output: OutputOption = None,
    force: ForceOption = False,
    original: Annotated[Path | None, typer.Option(help="For TEI: the edition's file, if it has moved.")] = None,
) -> None:
    """Write quotations as CSV, XLSX, JSON, an HTML report, or a copy of the edition's TEI with them marked."""
    from florilegium.api.quotations.listing import quotations
    from florilegium.reports.quotations import exports
    from florilegium.reports.quotations.listing import tally

    format = format_of(ExportFormat, output, format)
    usual = [filters.StateChoice.VALID] if format is ExportFormat.TEI else filters.NOT_REJECTED
    destination, states = destination_of(output, format), filters.states(state or usual)
    with opened_store(style) as store:
        with progress_bar() as progress:
            progress("Reading quotations", 0, None)
            chosen = quotations(store, within, against, states, min_score, numbering=numbering, granularity=granularity)
        work = within[0] if within and len(within) == 1 else None
        exports.export(store, chosen, destination, format, work=work, original=original, states=states, force=force)
    if output:
        messages.print(f"Wrote {output}.", tally(chosen))


def destination_of(output: Path | None, format: str) -> Path | BinaryIO:
    if output is None and (kind := {"xlsx": "a workbook", "docx": "a Word document"}.get(format)):
        raise typer.BadParameter(f"{kind} needs a file; give -o FILE.{format}.")
    return output or sys.stdout.buffer
