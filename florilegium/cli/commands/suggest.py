"""Suggesting sources."""

from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json, progress_bar
from florilegium.cli.filters import NumberingOption

app = typer.Typer()


@app.command()
def suggest(
    reference: Annotated[
        str, typer.Argument(help="A reference to the words, such as 'Quis dives 17.2', or the words themselves.")
    ],
    against: Annotated[list[str], typer.Option(metavar="SELECTION", help="Where to look. May be repeated.")],
    limit: Annotated[int, typer.Option(min=1, help="How many sources to give.")] = 5,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Give the likeliest sources of some words, best first, each with its probability. Nothing is stored."""
    from florilegium.api.quotations import suggestion
    from florilegium.api.texts.passages import resolver
    from florilegium.engine.detection.pasted import PASTED
    from florilegium.reports.quotations.suggestions import suggestion_panel

    with opened_store(style) as store:
        with progress_bar() as progress:
            progress("Searching the sources", 0, None)
            suggestions = suggestion.suggest(store, reference, against, limit, numbering=numbering)
        if format is Format.JSON:
            print_json(suggestions)
            return
        references = resolver(store)
        text, words = suggestion.given_words(references, reference, numbering)
        title = text.metadata.title if text.urn == PASTED else references.cite(words)
        console.print(suggestion_panel(references, title, text, words, suggestions))


@app.command()
def unsourced(
    within: Annotated[list[str], typer.Option("--in", metavar="SELECTION", help="The texts. May be repeated.")],
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="SELECTION", help="Where to look. By default, the Bible and every work that is cited."),
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="How many sources to suggest for each passage.")] = 3,
    numbering: NumberingOption = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the words in quotation marks or italics that have no source yet, with suggestions. Run detect first."""
    from florilegium.api.quotations.unsourced import unsourced
    from florilegium.api.texts.passages import resolver
    from florilegium.reports.quotations.suggestions import unsourced_panels, unsourced_summary

    with opened_store(style) as store:
        with progress_bar() as progress:
            listed = unsourced(store, within, against, limit, numbering=numbering, progress=progress)
        if format is Format.JSON:
            print_json(listed)
            return
        for panel in unsourced_panels(resolver(store), listed):
            console.print(panel)
    console.print(unsourced_summary(len(listed)))
