"""The option that every command which reads or prints a reference has."""

from typing import Annotated

import typer

from florilegium.schema.reference import CitationStyle

StyleOption = Annotated[
    str | None,
    typer.Option(
        "--style",
        metavar="NAME|FILE",
        help=f"How references are read and printed: {', '.join(CitationStyle)}, or a style file of your own. "
        "The default is the store's, which `florilegium settings` shows.",
    ),
]
