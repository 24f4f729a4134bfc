"""Comparing quotations with the loaded Bibles."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import RenderableType

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import (
    ForceOption,
    Format,
    FormatOption,
    console,
    messages,
    opened_store,
    print_json,
    progress_bar,
)
from florilegium.schema.errors import RefusedError

app = typer.Typer()


@app.command()
def compare(
    reference: Annotated[
        str | None, typer.Argument(help="A verse, such as 'Dan 7:13'. Without it, all that the author quotes.")
    ] = None,
    within: filters.WithinOption = None,
    against: filters.AgainstOption = None,
    min_score: filters.MinScoreOption = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write the table as CSV or XLSX.")] = None,
    force: ForceOption = False,
    limit: Annotated[int, typer.Option(min=0, help="How many of an author's places to show, or 0 for all.")] = 30,
    numbering: filters.NumberingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Collate a verse in each Bible and each author. With only --in AUTHOR, count which edition he follows."""
    from florilegium.api.checks.comparison import compare
    from florilegium.api.checks.readings import readings
    from florilegium.api.outputs import OutputFile
    from florilegium.reports.checks.comparison import comparison_tables, write_comparison
    from florilegium.reports.checks.readings import readings_tables, write_readings
    from florilegium.reports.tables import table_format

    if reference and against:
        raise RefusedError("Name a verse, or choose the sources with --against, but not both.")
    if output:
        table_format(output)
    with opened_store(style) as store:
        file = OutputFile(output, store, force) if output else None
        if reference:
            verse = compare(store, reference, within, min_score=min_score, numbering=numbering)
            _show(verse, comparison_tables(store, verse), format)
            if file:
                write_comparison(verse, file)
        elif within:
            with progress_bar() as progress:
                found = readings(store, within, against, min_score=min_score, numbering=numbering, progress=progress)
            _show(found, readings_tables(found, limit or None), format)
            if file:
                write_readings(found, file)
        else:
            raise RefusedError("Name a verse, such as 'Dan 7:13', or an author with --in.")
    if output:
        messages.print(f"Wrote {output}.")


def _show(result: object, parts: Iterable[RenderableType], format: Format) -> None:
    if format is Format.JSON:
        print_json(result)
        return
    for part in parts:
        console.print(part)
