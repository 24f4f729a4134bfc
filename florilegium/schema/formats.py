"""The kinds of file in which quotations are published."""

from enum import StrEnum
from pathlib import PurePath
from typing import TypeVar

from florilegium.schema.errors import InputError


class ExportFormat(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"
    HTML = "html"
    TEI = "tei"


class IndexFormat(StrEnum):
    """Those of an index and of an apparatus."""

    TEXT = "text"
    HTML = "html"
    DOCX = "docx"
    LATEX = "latex"
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"

    @property
    def is_for_publishers(self) -> bool:
        return self in (IndexFormat.DOCX, IndexFormat.LATEX)


_Format = TypeVar("_Format", ExportFormat, IndexFormat)
_OTHER_SUFFIXES = {"xml": "tei", "txt": "text", "htm": "html", "tex": "latex"}


def format_of(formats: type[_Format], output: object, asked: str | None = None) -> _Format:
    """The format that is asked for, else the one that a file's name ends in, else the first."""
    suffix = PurePath(output).suffix.lower()[1:] if isinstance(output, str | PurePath) else ""
    name = asked or _OTHER_SUFFIXES.get(suffix, suffix) or next(iter(formats))
    try:
        return formats(name)
    except ValueError:
        raise InputError(str(output), f"cannot be written as {name!r}; give --format {'|'.join(formats)}") from None
