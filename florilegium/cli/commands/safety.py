"""Backing up, restoring and checking the store."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json, progress_bar

if TYPE_CHECKING:
    from florilegium.schema.backup import Contents

app = typer.Typer()

_PLACES_SHOWN = 5


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as 2027-01.zip.")], format: FormatOption = Format.TEXT
) -> None:
    """Save the texts, quotations, decisions and corrections in one file."""
    from florilegium.api.admin import backups

    with opened_store() as store, progress_bar() as progress:
        contents = backups.backup(store, file, progress=progress)
    print_contents(f"Saved in {file}", contents, format)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")], format: FormatOption = Format.TEXT) -> None:
    """Add all that a backup has and the store lacks. Nothing newer is undone."""
    from florilegium.api.admin import backups

    with opened_store() as store, progress_bar() as progress:
        contents = backups.restore(store, file, progress=progress)
    print_contents("Restored", contents, format)


@app.command()
def check(format: FormatOption = Format.TEXT) -> None:
    """Look for damage to the store, and for verdicts that contradict each other. It changes nothing."""
    from florilegium.api.admin import integrity

    with opened_store() as store, progress_bar() as progress:
        faults = integrity.check(store, progress=progress)
    if format is Format.JSON:
        print_json(faults)
    else:
        for each in faults:
            console.print(f"{each.fault.capitalize()} ({len(each.places):,}): {', '.join(each.places[:_PLACES_SHOWN])}")
            console.print(f"  {each.remedy}")
        if not faults:
            console.print("The store is sound.")
    if faults:
        raise typer.Exit(1)


def print_contents(heading: str, contents: "Contents", format: Format) -> None:
    from florilegium.reports.admin.backups import contents_summary

    print_json(contents) if format is Format.JSON else console.print(
        contents_summary(heading, contents), soft_wrap=True
    )
