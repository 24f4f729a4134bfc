"""Bringing in known quotations and verdicts."""

from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import (
    Format,
    FormatOption,
    ReviewerOption,
    console,
    messages,
    opened_store,
    print_json,
    progress_bar,
)
from florilegium.cli.filters import NumberingOption
from florilegium.cli.metadata import EncodingOption

app = typer.Typer()


@app.command("import")
def import_(
    file: Annotated[Path | None, typer.Argument(help="A CSV or XLSX list, or an export that was edited.")] = None,
    within: Annotated[
        str | None,
        typer.Option(
            "--in",
            metavar="SELECTION",
            help="Take the editors' references in these texts. With a file: the quoting work of rows that name none.",
        ),
    ] = None,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    encoding: EncodingOption = None,
    by: ReviewerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Import known quotations from an edition's markup or from a list, or verdicts from an edited export."""
    from florilegium.api.quotations.importing import import_list, import_markup
    from florilegium.reports.quotations.importing import import_summary, problem_lines

    if file is None and within is None:
        raise typer.BadParameter("give a FILE, or --in SELECTION for the editors' references.")
    with opened_store(style) as store, progress_bar() as progress:
        if file:
            report = import_list(
                store, file, work=within, numbering=numbering, encoding=encoding, by=by, progress=progress
            )
        else:
            report = import_markup(store, within or "", numbering=numbering, progress=progress)
    if report.problems:
        messages.print(problem_lines(report.problems))
    print_json(report) if format is Format.JSON else console.print(import_summary(report), soft_wrap=True)
    raise typer.Exit(1 if report.problems else 0)
