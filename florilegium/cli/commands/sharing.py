"""Sharing work with a colleague who has a store of his own."""

from pathlib import Path
from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.commands.safety import print_contents
from florilegium.cli.console import ForceOption, Format, FormatOption, opened_store, progress_bar
from florilegium.cli.filters import NumberingOption

app = typer.Typer()


@app.command()
def share(
    within: Annotated[list[str], typer.Option("--in", metavar="SELECTION", help="The texts that you worked on.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to send, such as dives-anna.zip.")],
    force: ForceOption = False,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Write a file for a colleague: these texts and your work on them, and nothing else of yours."""
    from florilegium.api.quotations.sharing import share

    with opened_store(style) as store, progress_bar() as progress:
        contents = share(store, within, output, numbering=numbering, force=force, progress=progress)
    print_contents(f"Saved in {output}", contents, format)


@app.command()
def merge(
    file: Annotated[Path, typer.Argument(help="A file that `share` wrote.")], format: FormatOption = Format.TEXT
) -> None:
    """Take in a colleague's work. Agreements join, and disagreements are kept with both names."""
    from florilegium.api.quotations.sharing import merge

    with opened_store() as store, progress_bar() as progress:
        merged = merge(store, file, progress=progress)
    print_contents("Merged", merged, format)
