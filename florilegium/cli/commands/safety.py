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
    _print(f"Saved in {file}", contents, format)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")], format: FormatOption = Format.TEXT) -> None:
    """Add all that a backup has and the store lacks. Nothing newer is undone."""
    from florilegium.api.admin import backups

    with opened_store() as store, progress_bar() as progress:
        contents = backups.restore(store, file, progress=progress)
    _print("Restored", contents, format)


@app.command()
def check(format: FormatOption = Format.TEXT) -> None:
    """Verify the graph's invariants. The exit status is 1 if any is broken."""
    from florilegium.api.admin import integrity

    with opened_store() as store, progress_bar() as progress:
        faults = integrity.check(store, progress=progress)
    if format is Format.JSON:
        print_json(faults)
    else:
        for each in faults:
            console.print(f"{each.fault.capitalize()} ({len(each.places):,}): {', '.join(each.places[:_PLACES_SHOWN])}")
        console.print("Restore a backup into a new store to mend this." if faults else "The graph is sound.")
    if faults:
        raise typer.Exit(1)


def _print(heading: str, contents: "Contents", format: Format) -> None:
    counts = ", ".join(f"{name} {count:,}" for name, count in contents)
    print_json(contents) if format is Format.JSON else console.print(f"{heading}: {counts}.", soft_wrap=True)
