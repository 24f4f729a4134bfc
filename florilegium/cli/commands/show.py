"""`florilegium show`."""

from typing import Annotated

import typer

from florilegium.cli.console import Format, FormatOption, console, opened_store, print_json
from florilegium.schema.reference import Numbering

app = typer.Typer()


@app.command()
def show(
    reference: Annotated[
        list[str],
        typer.Argument(help='Such as "Lk 6:45", "Quis Dives.17.1.4.8-5.2" or a CTS URN.', metavar="REFERENCE"),
    ],
    numbering: Annotated[
        Numbering, typer.Option(case_sensitive=False, help="Whose Old Testament numbers the reference uses.")
    ] = Numbering.SEPTUAGINT,
    cypher: Annotated[bool, typer.Option("--cypher", help="Print the query for Neo4j Browser instead.")] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Print the passage that a reference names."""
    from florilegium.api.texts import passages

    written = " ".join(reference)
    if cypher:
        with opened_store() as store:
            query = passages.compile_reference(store, written, numbering)
        if output is Format.JSON:
            print_json({"statement": query.statement, "parameters": query.parameters, "cypher": query.pasteable})
        else:
            console.out(query.pasteable)
        return
    with opened_store() as store:
        excerpt = passages.show(store, written, numbering)
    if output is Format.JSON:
        print_json(excerpt)
    else:
        from florilegium.reports.texts.passages import excerpt_view

        console.print(excerpt_view(excerpt))
