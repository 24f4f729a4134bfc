"""Tables as spreadsheets save them: CSV with commas or semicolons, TSV and XLSX."""

import codecs
import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from florilegium.loaders.archives import check_package
from florilegium.loaders.limits import CELL_CHARACTERS, SHEET_COLUMNS, TABLE_COLUMNS, TABLE_ROWS
from florilegium.loaders.lost_greek import lost_greek
from florilegium.loaders.sources import decode, read_file
from florilegium.schema.errors import InputError
from florilegium.text.names import name_key

_DELIMITERS = "\t;,"
_HEADER_WITHIN = 20
_HEADING_LENGTH = 100
_SHEET_ROWS = 1 << 20

_LINE = re.compile(r"[^\n]*+\n|[^\n]+")
_TOO_WIDE = f"has more than {TABLE_COLUMNS} columns; remove those that are not needed"
_CUT_AT_A_COMMA = re.compile(r"[^\W\d]\.? ?\d+\n\d")
AS_TEXT = "format the column as text and type it again"
_SHIFTED = "has more cells than the header; quote any text that holds a separator"


class Row(NamedTuple):
    """A row that is not empty, with no space around its cells and no empty cell at its end."""

    line: int
    cells: tuple[str, ...]
    width: int = TABLE_COLUMNS
    """How many cells its commas or semicolons make. Where no such sign can stray, it is the greatest allowed."""
    decimals: frozenset[str] = frozenset()
    """The cells that a workbook holds as decimal numbers, which keep no final zero: 17.1 may have been 17.10."""
    dates: frozenset[str] = frozenset()
    """The cells that a workbook holds as dates or times, which is what it makes of 6:45."""

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Record(NamedTuple):
    """A row under a header. It has a cell, which may be empty, for each known column that the table has."""

    line: int
    cells: dict[str, str]
    row: Row
    fault: str | None
    """Why its cells cannot be trusted to stand in their columns."""


def each_row(path: str | Path, encoding: str | None = None) -> Iterator[Row]:
    """The rows of a file, or of the first sheet of a workbook. `encoding` is that of text with no byte order mark."""
    return _rows(str(path), read_file(Path(path)), encoding)


def read_rows(path: str | Path, encoding: str | None = None) -> list[Row]:
    return list(each_row(path, encoding))


def read_records(
    path: str | Path, columns: Mapping[str, Sequence[str]], required: Collection[str], encoding: str | None = None
) -> list[tuple[int, dict[str, str]]]:
    """The line and cells of each row under the header, which may stand below a title.

    `columns` gives each column's name and its other accepted headings. Case, accents and spacing do not count.
    """
    rows = read_rows(path, encoding)
    if (records := records_in(rows, columns, required)) is None:
        wanted = ", ".join(f"'{name}'" for name in required)
        raise InputError(path, f"has no header row with the columns {wanted}; add one", rows[0].line if rows else None)
    for record in records:
        if record.fault:
            raise InputError(path, record.fault, record.line)
    return [(record.line, record.cells) for record in records]


def each_record(
    rows: Iterable[Row], columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> Iterator[Record] | None:
    """The rows under the first one that names the required columns, or None if none does."""
    names = {name_key(heading): name for name, others in columns.items() for heading in (*others, name)}
    rows = iter(rows)
    for header in islice(rows, _HEADER_WITHIN):
        places: dict[str, int] = {}
        for place, heading in enumerate(header.cells):
            if len(heading) < _HEADING_LENGTH and (name := names.get(name_key(heading))):
                places.setdefault(name, place)
        if places and places.keys() >= set(required):
            return (_record(row, header, places) for row in rows if row.cells != header.cells)
    return None


def records_in(
    rows: Iterable[Row], columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> list[Record] | None:
    records = each_record(rows, columns, required)
    return None if records is None else list(records)


def _record(row: Row, header: Row, places: dict[str, int]) -> Record:
    # A spare separator is harmless, unless it is the comma of "Lk 6,45" and the last column is empty.
    cut = row.width > header.width and _CUT_AT_A_COMMA.search("\n".join(row.cells))
    cells = {name: row.cell(place) for name, place in places.items()}
    return Record(row.line, cells, row, _SHIFTED if cut or len(row.cells) > header.width else None)


def rows_in(name: str, data: bytes, encoding: str | None = None) -> list[Row]:
    return list(_rows(name, data, encoding))


def _rows(name: str, data: bytes, encoding: str | None) -> Iterator[Row]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(name, "is an old or locked Excel workbook; save it as XLSX or CSV")
    for row in _sheet(name, data) if data.startswith(b"PK\x03\x04") else _delimited(name, data, encoding):
        if len(row.cells) > TABLE_COLUMNS:
            raise InputError(name, _TOO_WIDE, row.line)
        if row.cells:
            yield row


def _trimmed(cells: Sequence[str]) -> tuple[str, ...]:
    """Without the spaces around each cell, and the empty cells at the end."""
    kept = cells if "".join(cells[TABLE_COLUMNS:]).strip() else cells[:TABLE_COLUMNS]
    trimmed = list(map(str.strip, kept))
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return tuple(trimmed)


def _lines(name: str, text: str, delimiter: str) -> Iterator[str]:
    """One at a time, since a copy of the whole text for `csv` would take four bytes a character."""
    for number, found in enumerate(_LINE.finditer(text), 1):
        if found.end() - found.start() > SHEET_COLUMNS and text.count(delimiter, *found.span()) >= SHEET_COLUMNS:
            raise InputError(name, _TOO_WIDE, number)
        yield found[0]


def _delimiter(text: str) -> str:
    """The one that gives most rows the same number of cells. Commas come last, since text is full of them."""

    def regularity(delimiter: str) -> int:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
        widths = Counter(len(row) for row in islice(rows, 200) if len(row) > 1)
        return max(widths.values(), default=0)

    return "\t" if "\t" in text[:100_000].lstrip().partition("\n")[0].strip() else max(_DELIMITERS, key=regularity)


def _delimited(name: str, data: bytes, encoding: str | None) -> Iterator[Row]:
    text = decode(name, data, encoding)
    if lost := lost_greek(text, is_unicode=data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE))):
        raise InputError(
            name,
            f"has '{lost[0][:30]}' where Greek was lost when Excel saved it as plain CSV; go back to the workbook or "
            "file that still shows the Greek, and save that as 'CSV UTF-8' or as XLSX",
            text.count("\n", 0, lost.start()) + 1,
        )
    if text.count("\n") > TABLE_ROWS:
        raise InputError(name, f"has more than {TABLE_ROWS:,} rows; split it")
    csv.field_size_limit(max(csv.field_size_limit(), CELL_CHARACTERS))
    declared = text[4:5] if text[:4].lower() == "sep=" and text[4:5] in _DELIMITERS else ""
    delimiter = declared or _delimiter(text)
    # A TSV that no spreadsheet wrote has quotation marks as plain text, and never a line break inside them.
    bare = delimiter == "\t" and "\t" in text and not _is_well_quoted(name, text)
    reader = csv.reader(
        _lines(name, text, delimiter),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        strict=True,
        skipinitialspace=delimiter != "\t",
    )
    line = 1
    try:
        for cells in reader:
            if not (declared and line == 1):
                yield Row(line, _trimmed(cells), TABLE_COLUMNS if delimiter == "\t" else len(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(name, f"is not a valid table ({error}); check the quotation marks", line) from error


def _is_well_quoted(name: str, text: str) -> bool:
    try:
        rows = csv.reader(_lines(name, text, "\t"), delimiter="\t", strict=True)
        return '"' not in text or not any("\t" in cell for row in rows for cell in row)
    except csv.Error:
        return False


def _sheet(name: str, data: bytes) -> list[Row]:
    import openpyxl

    try:
        check_package(name, data, "save it as CSV")
        with warnings.catch_warnings(action="ignore"):
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
            sheet.reset_dimensions()
            return [
                _sheet_row(line, values[: TABLE_COLUMNS + 1])
                for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _SHEET_ROWS), 1)
                if values
            ]
    except InputError:
        raise
    # openpyxl lets through whatever its parsers raise on a damaged file.
    except Exception as error:
        raise InputError(name, "is not a workbook that can be read; save it again as XLSX or CSV") from error


def _sheet_row(line: int, values: Sequence[object]) -> Row:
    from openpyxl.utils.escape import unescape

    return Row(
        line,
        _trimmed(["" if value is None else unescape(str(value)) for value in values]),
        decimals=frozenset(str(value) for value in values if isinstance(value, float) and not value.is_integer()),
        dates=frozenset(str(value) for value in values if isinstance(value, date | time | timedelta)),
    )
