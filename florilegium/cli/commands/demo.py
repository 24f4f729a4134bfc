"""The demonstration."""

import typer

from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json, progress_bar

app = typer.Typer()


@app.command()
def demo(format: FormatOption = Format.TEXT) -> None:
    """Load the New Testament and a sample of Clement, resolve a reference, and find the quotations."""
    from florilegium.api.texts import demo as demonstration
    from florilegium.reports.texts.demo import demo_view

    with opened_store() as store:
        with progress_bar() as progress:
            result = demonstration.demo(store, progress=progress)
        print_json(result) if format is Format.JSON else console.print(demo_view(store, result))
