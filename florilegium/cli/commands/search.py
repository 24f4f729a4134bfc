"""`florilegium search`."""

from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json

app = typer.Typer()


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(help="A word or a phrase. End a word with * to match its beginning.")],
    lemma: Annotated[bool, typer.Option("--lemma", help="Take each word as a lemma, and find all its forms.")] = False,
    within: Annotated[
        list[str] | None,
        typer.Option("--in", metavar="SELECTION", help="A collection, author, work or reference. May be repeated."),
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="How many matches to show. All are counted.")] = 50,
    every: Annotated[bool, typer.Option("--all", help="Show every match.")] = False,
    context: Annotated[int, typer.Option(min=0, help="How many words to show on each side.")] = 6,
    style: StyleOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Find a form, a lemma or a phrase, and print each place. Accents, movable nu and elision make no difference."""
    from florilegium.api.texts.search import search
    from florilegium.reports.texts.search import concordance_view

    with opened_store(style) as store:
        shown = None if every else limit
        concordance = search(store, " ".join(words), lemma=lemma, within=within or (), limit=shown, context=context)
    if output is Format.JSON:
        print_json(concordance)
    else:
        console.print(concordance_view(concordance, console.width))
