"""Lists of quotations: a scholar's own, or an export that comes back with verdicts."""

import re
from collections.abc import Collection
from itertools import product
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, is_zipfile

from florilegium.loaders.tables import AS_TEXT, Record, Row, read_rows, records_in
from florilegium.schema.errors import InputError, UnresolvedError
from florilegium.text.cells import unguarded

COLUMNS = {
    "quoting_reference": ("quoting", "passage", "quoting passage", "citing", "locus"),
    "quoting_document": ("document", "work", "quoting work"),
    "quoting_start": ("start", "from"),
    "quoting_end": ("end", "to"),
    "source_reference": ("source", "reference", "quoted", "bible", "biblical reference", "scripture"),
    "source_document": ("source work", "book"),
    "source_start": (),
    "source_end": (),
    "numbering": ("versification",),
    "kind": (),
    "id": (),
    "state": ("verdict",),
    "version": (),
    "note": ("notes", "comment"),
    **dict.fromkeys(("quoting_text", "source_text", "by", "source_order", "join", "split", "proof"), ()),
}
"""Each column, with the other headings that it may have."""

_CONTENT = re.compile(r"xl/(worksheets/[^/]+xml|comments|threadedComments|drawings/|chartsheets/)")
_ENOUGH = (
    ("id", "state"),
    *(
        (quoting, source)
        for quoting in ("quoting_reference", "quoting_start")
        for source in ("source_reference", "source_start")
    ),
)


class Side(NamedTuple):
    """The cells that name one side of a quotation: a reference, or a work and places in it, or both."""

    reference: str
    document: str
    start: str
    end: str


class ListRow(NamedTuple):
    """A row as it was typed."""

    line: int
    cells: dict[str, str]
    """Of the known columns that the list has."""
    record: Record

    def cell(self, column: str) -> str:
        return self.cells.get(column, "")

    def side(self, name: str) -> Side:
        """`quoting` or `source`."""
        return Side(*(self.cells.get(f"{name}_{part}", "") for part in Side._fields))

    def readings(self, side: Side) -> list[Side]:
        """What may have been typed on one side, before a spreadsheet dropped the final zeros of a number."""
        row = self.record.row
        for cell in [side.reference] if side.reference else [side.start, side.end]:
            if cell in row.dates:
                raise UnresolvedError(f"the spreadsheet has turned a place into the date or time {cell}; {AS_TEXT}")
        if row.decimals.isdisjoint(side):
            return [side]
        typed = ((cell, f"{cell}0", f"{cell}00") if cell in row.decimals else (cell,) for cell in side)
        return [Side(*cells) for cells in product(*typed)]


def read_list(path: str | Path, encoding: str | None = None) -> list[ListRow]:
    """The rows of a CSV, TSV or XLSX list."""
    rows = read_rows(path, encoding)
    for required in _ENOUGH:
        if (records := records_in(rows, COLUMNS, required)) is not None:
            return [_row(record) for record in records if record.fault or any(record.cells.values())]
    cause = "has no header row with the columns 'quoting' and 'source', or 'id' and 'state'; add one"
    raise InputError(path, cause, rows[0].line if rows else None)


def _row(record: Record) -> ListRow:
    return ListRow(record.line, {name: unguarded(cell) for name, cell in record.cells.items()}, record)


def has_only(path: str | Path, columns: Collection[str]) -> bool:
    """Whether a file is one table under some of these headings, with no title, comment, colour or picture."""
    if is_zipfile(path):
        with ZipFile(path) as workbook:
            parts = workbook.namelist()
            coloured = "xl/styles.xml" in parts and b'patternType="solid"' in workbook.read("xl/styles.xml")
            if coloured or sum(bool(_CONTENT.match(part)) for part in parts) != 1:
                return False
    header, *rows = read_rows(path) or [Row(1, ("",))]
    return set(header.cells) <= set(columns) and all(len(row.cells) <= len(header.cells) for row in rows)
