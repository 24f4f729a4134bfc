"""Comparing the quotations of one verse."""

from typing import Annotated

import typer

from florilegium.cli import filters
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json

app = typer.Typer()


@app.command()
def compare(
    reference: Annotated[str, typer.Argument(help="A verse, such as 'Dan 7:13'.")],
    within: filters.WithinOption = None,
    min_score: filters.MinScoreOption = None,
    numbering: filters.NumberingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Align each author's wording of a verse with each loaded edition, in order of date, to show which he read."""
    from florilegium.api.checks.comparison import compare
    from florilegium.reports.checks.comparison import comparison_tables

    with opened_store(style) as store:
        result = compare(store, reference, within, min_score=min_score, numbering=numbering)
        if format is Format.JSON:
            print_json(result)
            return
        for part in comparison_tables(store, result):
            console.print(part)
