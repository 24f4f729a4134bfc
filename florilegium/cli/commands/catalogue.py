"""Listing, describing and removing documents."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from florilegium.cli import metadata
from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json, progress_bar

if TYPE_CHECKING:
    from florilegium.schema.document import Edition

app = typer.Typer()

_SELECTION = "A collection, an author, a work (all its editions) or a URN."


@app.command("list")
def list_documents(
    selection: Annotated[str | None, typer.Argument(help=_SELECTION)] = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """List the stored documents."""
    from florilegium.api.texts import catalogue

    with opened_store(style) as store:
        _print(catalogue.list_documents(store, selection), format)


@app.command()
def correct(
    selection: Annotated[str, typer.Argument(help=_SELECTION)],
    title: metadata.TitleOption = None,
    author: metadata.AuthorOption = None,
    attribution: metadata.AttributionOption = None,
    not_before: metadata.NotBeforeOption = None,
    not_after: metadata.NotAfterOption = None,
    genre: metadata.GenreOption = None,
    cpg: metadata.CpgOption = None,
    licence: metadata.LicenceOption = None,
    comments_on: Annotated[str | None, typer.Option(help="The biblical book on which it is a commentary.")] = None,
    clear: Annotated[list[str] | None, typer.Option(help="A field to empty, such as not-before.")] = None,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Correct documents' metadata. The corrections hold when a file is loaded again."""
    from florilegium.api.texts import catalogue

    given = {
        "title": title,
        "author": author,
        "attribution": attribution,
        "not_before": not_before,
        "not_after": not_after,
        "genre": genre,
        "cpg": cpg,
        "licence": licence,
        "comments_on": comments_on,
    }
    cleared = {name.replace("-", "_"): None for name in clear or ()}
    corrections = cleared | {name: value for name, value in given.items() if value is not None}
    with opened_store(style) as store:
        _print(catalogue.correct(store, selection, **corrections), format)


@app.command()
def alias(
    work: Annotated[str, typer.Argument(help="The work, by title or URN.")],
    name: Annotated[str, typer.Argument(help="Your name for it, such as QDS.")],
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Give a work another name to cite it by."""
    from florilegium.api.texts import catalogue

    with opened_store(style) as store:
        _print([catalogue.alias(store, work, name)], format)


@app.command()
def prefer(
    edition: Annotated[str, typer.Argument(help="The edition's URN.")],
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Make an edition the default of its work."""
    from florilegium.api.texts import catalogue

    with opened_store(style) as store:
        _print([catalogue.prefer(store, edition)], format)


@app.command()
def remove(
    selections: Annotated[list[str], typer.Argument(help="Collections, authors, works or URNs.")],
    force: Annotated[
        bool, typer.Option("--force", help="Remove them even if they have reviewed quotations, which stay, flagged.")
    ] = False,
    style: StyleOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Take documents out of the store, with their unreviewed quotations."""
    from florilegium.api.texts import catalogue

    with opened_store(style) as store, progress_bar() as progress:
        removal = catalogue.remove(store, selections, force=force, progress=progress)
    if format is Format.JSON:
        print_json(removal)
        return
    for edition in removal.documents:
        console.print(f"Removed {edition.title} ({edition.urn})", soft_wrap=True)
    if removal.kept:
        console.print(f"Reviewed quotations kept and flagged: {removal.kept:,}.")


def _print(editions: "Sequence[Edition]", format: Format) -> None:
    from florilegium.reports.texts.catalogue import edition_table

    print_json(editions) if format is Format.JSON else console.print(edition_table(editions))
