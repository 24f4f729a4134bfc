"""What a user can tell a reader."""

from typing import Literal

from florilegium.schema.document import Attribution
from florilegium.schema.value import Value


class ReadOptions(Value):
    """How to read files. Each piece of metadata that is set takes the place of the file's own."""

    title: str | None = None
    author: str | None = None
    language: Literal["grc", "lat"] | None = None
    attribution: Attribution | None = None
    not_before: int | None = None
    not_after: int | None = None
    genre: str | None = None
    cpg: str | None = None
    licence: str | None = None
    version: str | None = None
    """The last part of the URN, so that two states of one edition can be stored side by side."""
    encoding: str | None = None
    """The encoding of plain text and tables that have no byte order mark, if it is not UTF-8."""
    beta_code: bool = False
    """Whether the whole text is in Beta Code."""
    file_lines: bool = False
    """Whether to cite TEI down to the line: the edition's lines where it marks them all, or else the file's.

    Of plain text and Word, every line or paragraph is then kept, and cited by its count.
    """
