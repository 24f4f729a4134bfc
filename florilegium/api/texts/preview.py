"""Seeing how files would be read, without storing anything."""

from collections.abc import Iterable
from pathlib import Path

from florilegium.api.texts.loading import Remark
from florilegium.loaders.omissions import LeftOut
from florilegium.loaders.options import ReadOptions
from florilegium.loaders.reading import read
from florilegium.loaders.sources import discover
from florilegium.schema.citation import Unit
from florilegium.schema.document import Document
from florilegium.schema.errors import InputError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.spans import Span
from florilegium.schema.value import Value

_UNITS = 3
_WORDS = 8


class UnitPreview(Value):
    """A smallest citable unit, with its first and last words."""

    citation: str
    text: str


class DocumentPreview(Value):
    """A text as `load` would store it."""

    file: str
    urn: str
    title: str
    author: str | None
    language: str
    words: int
    levels: tuple[str, ...]
    """Those by which it is cited, the outermost first."""
    other_schemes: tuple[str, ...]
    units: int
    first_units: tuple[UnitPreview, ...]
    last_units: tuple[UnitPreview, ...]
    """None of them is among the first."""
    marked: int
    """References that its editors marked."""
    left_out: tuple[LeftOut, ...]


class Preview(Value):
    """What `load` would make of some files."""

    documents: tuple[DocumentPreview, ...]
    notes: tuple[Remark, ...]
    failures: tuple[Remark, ...]
    """The files that would be refused."""


def preview(
    paths: str | Path | Iterable[str | Path], *, options: ReadOptions | None = None, progress: Progress = silent
) -> Preview:
    """Read files, folders and archives as `load` does, and store nothing. It needs no store."""
    documents: list[DocumentPreview] = []
    notes: list[Remark] = []
    failures = []
    for done, source in enumerate(discover([paths] if isinstance(paths, str | Path) else paths)):
        progress("Reading files", done, None)
        try:
            reading = read(source, options)
        except InputError as error:
            failures.append(Remark(file=error.file, line=error.line, message=error.cause))
            continue
        notes += (Remark(file=source.name, message=note) for note in reading.notes)
        documents += (_described(source.name, *each) for each in zip(reading.documents, reading.left_out, strict=True))
    return Preview(documents=tuple(documents), notes=tuple(notes), failures=tuple(failures))


def _unit(document: Document, unit: Unit) -> UnitPreview:
    ends = [Span(unit.start, unit.start + _WORDS), Span(unit.stop - _WORDS // 2, unit.stop)]
    return UnitPreview(
        citation=unit.dotted, text=document.text.quote(ends if unit.span.size > 2 * _WORDS else [unit.span])
    )


def _described(file: str, document: Document, left_out: tuple[LeftOut, ...]) -> DocumentPreview:
    metadata, leaves = document.metadata, document.citation.leaves
    return DocumentPreview(
        file=file,
        urn=document.urn,
        title=metadata.title,
        author=metadata.author,
        language=metadata.language,
        words=len(document.text),
        levels=document.citation.levels,
        other_schemes=tuple(scheme.name for scheme in document.schemes[1:]),
        units=len(leaves),
        first_units=tuple(_unit(document, unit) for unit in leaves[:_UNITS]),
        last_units=tuple(_unit(document, unit) for unit in leaves[_UNITS:][-_UNITS:]),
        marked=len(document.marked),
        left_out=left_out,
    )
