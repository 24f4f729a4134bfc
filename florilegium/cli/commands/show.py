"""`florilegium show`."""

from typing import Annotated

import typer

from florilegium.cli.citation_style import StyleOption
from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json
from florilegium.schema.reference import Numbering

app = typer.Typer()


@app.command()
def show(
    reference: Annotated[
        list[str],
        typer.Argument(help='Such as "Lk 6:45", "Mt 5, 3 ; Lc 6, 20" or "Pl. Phd. 64a".', metavar="REFERENCE"),
    ],
    numbering: Annotated[
        Numbering | None,
        typer.Option(case_sensitive=False, help="Whose verse numbers you use. The default is the edition's own."),
    ] = None,
    style: StyleOption = None,
    cypher: Annotated[bool, typer.Option("--cypher", help="Print the query for Neo4j Browser instead.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Print the passage that a reference names, or each passage of a list."""
    from florilegium.api.texts import passages

    written = " ".join(reference)
    if cypher:
        with opened_store(style) as store:
            query = passages.compile_reference(store, written, numbering)
        if output is Format.JSON:
            print_json({"statement": query.statement, "parameters": query.parameters, "cypher": query.pasteable})
        else:
            console.out(query.pasteable)
        return
    with opened_store(style) as store:
        excerpts = passages.show_all(store, written, numbering)
    if output is Format.JSON:
        print_json(excerpts if len(excerpts) > 1 else excerpts[0])
    else:
        from florilegium.reports.texts.passages import excerpt_view

        for number, excerpt in enumerate(excerpts):
            console.print(*([""] if number else []), excerpt_view(excerpt))
