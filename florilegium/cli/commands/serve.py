"""The reading room."""

from typing import Annotated

import typer

from florilegium.cli.console import ReviewerOption, console, messages, opened_store

app = typer.Typer()


@app.command()
def serve(
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open the page, or only print its address.")] = True,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 7480, or any that is free.")] = None,
    by: ReviewerOption = None,
) -> None:
    """Open the reading room in your browser: load, read, review and publish in one place."""
    import webbrowser

    from florilegium.web.server import ReadingRoom

    with opened_store() as store, ReadingRoom(store, port, by) as room:
        console.out(room.url)
        messages.print("The reading room is open at that address. Leave this window open; Ctrl-C closes the room.")
        if launch:
            webbrowser.open(room.url)
        room.run()
