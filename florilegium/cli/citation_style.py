"""The option that every command which reads a reference has."""

from typing import Annotated

import typer

from florilegium.schema.reference import CitationStyle

StyleOption = Annotated[
    CitationStyle | None,
    typer.Option(
        "--style",
        case_sensitive=False,
        help="The language of your abbreviations: Es is Isaiah in French, Exodus in Italian. The default is the "
        "store's, which `florilegium settings` shows.",
    ),
]
