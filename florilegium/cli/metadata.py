"""The options by which users describe a file or a document, when they load it or later."""

from typing import Annotated, Literal

import typer

from florilegium.schema.document import Attribution

_PANEL = "Metadata"

LanguageOption = Annotated[Literal["grc", "lat"] | None, typer.Option(help="Greek or Latin.", rich_help_panel=_PANEL)]
TitleOption = Annotated[str | None, typer.Option(help="The work's title.", rich_help_panel=_PANEL)]
AuthorOption = Annotated[str | None, typer.Option(help="The author's name, or Anonymous.", rich_help_panel=_PANEL)]
AttributionOption = Annotated[
    Attribution | None, typer.Option(help="Whether it is the author's.", rich_help_panel=_PANEL)
]
NotBeforeOption = Annotated[
    int | None,
    typer.Option(
        min=-9999, max=9999, help="The earliest year, negative before the common era.", rich_help_panel=_PANEL
    ),
]
NotAfterOption = Annotated[
    int | None, typer.Option(min=-9999, max=9999, help="The latest year.", rich_help_panel=_PANEL)
]
GenreOption = Annotated[str | None, typer.Option(help="The genre.", rich_help_panel=_PANEL)]
CpgOption = Annotated[
    str | None, typer.Option(help="The number in the Clavis Patrum Graecorum.", rich_help_panel=_PANEL)
]
LicenceOption = Annotated[str | None, typer.Option(help="The edition's licence.", rich_help_panel=_PANEL)]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        help="The encoding of a text file or CSV that is not in UTF-8: cp1252 (Windows Western), cp1253 (Windows "
        "Greek), mac-roman and so on.",
        metavar="NAME",
    ),
]
