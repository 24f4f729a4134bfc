"""`florilegium settings` and `florilegium cite-by`."""

from typing import Annotated

import typer

from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json
from florilegium.schema.reference import CitationStyle
from florilegium.schema.settings import OwnStyle

app = typer.Typer()


@app.command()
def settings(
    style: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help=f"Use this style from now on: {', '.join(CitationStyle)}, or your file."
        ),
    ] = None,
    no_style: Annotated[bool, typer.Option("--no-style", help="Unset the style.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show or set the store's citation style, in which references are read and printed: Lc 6, 45 or Lk 6,45."""
    from florilegium.api.texts.settings import citation_settings, set_style

    if style and no_style:
        raise typer.BadParameter("Give --style or --no-style, not both.")
    with opened_store() as store:
        current = set_style(store, style) if style or no_style else citation_settings(store)
    if output is Format.JSON:
        print_json(current)
        return
    own = current.style
    name = f"your own, based on {own.based_on}" if isinstance(own, OwnStyle) else own
    console.print(f"Citation style: {name or 'none, so an ambiguous abbreviation is an error'}.")
    for work, scheme in current.schemes.items():
        console.print(f"{work} is cited by {scheme}.")


@app.command("cite-by")
def cite_by(
    work: Annotated[str, typer.Argument(help="The work, by title, abbreviation or URN.")],
    scheme: Annotated[str | None, typer.Argument(help="Such as page or column. Leave it out to see them all.")] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Choose how references to a work are printed: by its sections, its pages or Migne's columns."""
    from florilegium.api.texts.settings import cite_by
    from florilegium.reports.texts.catalogue import scheme_table

    with opened_store() as store:
        choices = cite_by(store, work, scheme)
    print_json(choices) if output is Format.JSON else console.print(scheme_table(choices))
