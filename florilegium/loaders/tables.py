"""Tables as spreadsheets save them: CSV with commas or semicolons, TSV and XLSX."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from florilegium.loaders.archives import unpacked_limit
from florilegium.loaders.limits import FILE_BYTES, TABLE_COLUMNS
from florilegium.loaders.sources import decode, read_file
from florilegium.schema.errors import InputError
from florilegium.text.names import name_key

_DELIMITERS = "\t;,"
_HEADER_WITHIN = 20
_SHEET_ROWS = 1 << 20

_CUT_AT_A_COMMA = re.compile(r"[^\W\d]\.? ?\d+\n\d")
_POLYTONIC = re.compile("[\u1f00-\u1fff\u0313\u0314\u0342]")
# Windows writes a question mark for a letter that its code page lacks, or a like letter: πρός becomes p???.
_LOST_WORD = re.compile(r"\?{4,}|\?\?[^\W\d]|\?[^\W\d]{1,3}\?|\?[α-ω]")
_LOST_PHRASE = re.compile(r"\?\?\w{0,9}[,.]? \w{0,9}\?[\w?]{0,20}[,.]? \w{0,9}\?\?+")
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


class Record(NamedTuple):
    """A row under a header. It has a cell, which may be empty, for each known column that the table has."""

    line: int
    cells: dict[str, str]
    row: Row
    fault: str | None
    """Why its cells cannot be trusted to stand in their columns."""


def read_rows(path: str | Path, encoding: str | None = None) -> list[Row]:
    """The rows of a file, or of the first sheet of a workbook. `encoding` is that of text with no byte order mark."""
    return rows_in(str(path), read_file(Path(path)), encoding)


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


def records_in(
    rows: Sequence[Row], columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> list[Record] | None:
    """The rows under the first one that names the required columns, or None if none does."""
    names = {name_key(heading): name for name, others in columns.items() for heading in (*others, name)}
    for number, header in enumerate(rows[:_HEADER_WITHIN], 1):
        places: dict[str, int] = {}
        for place, heading in enumerate(header.cells):
            if name := names.get(name_key(heading)):
                places.setdefault(name, place)
        if places and places.keys() >= set(required):
            return [_record(row, header, places) for row in rows[number:] if row.cells != header.cells]
    return None


def _record(row: Row, header: Row, places: dict[str, int]) -> Record:
    # A spare separator is harmless, unless it is the comma of "Lk 6,45" and the last column is empty.
    cut = row.width > header.width and _CUT_AT_A_COMMA.search("\n".join(row.cells))
    cells = {name: row.cells[place] if place < len(row.cells) else "" for name, place in places.items()}
    return Record(row.line, cells, row, _SHIFTED if cut or len(row.cells) > header.width else None)


def rows_in(name: str, data: bytes, encoding: str | None = None) -> list[Row]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(name, "is an old or locked Excel workbook; save it as XLSX or CSV")
    rows = []
    for row in _sheet(name, data) if data.startswith(b"PK\x03\x04") else _delimited(name, data, encoding):
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > TABLE_COLUMNS:
            raise InputError(name, f"has more than {TABLE_COLUMNS} columns; remove those that are not needed", row.line)
        if cells:
            rows.append(row._replace(cells=tuple(cells)))
    return rows


def _delimiter(text: str) -> str:
    """The one that gives most rows the same number of cells. Commas come last, since text is full of them."""

    def regularity(delimiter: str) -> int:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
        widths = Counter(len(row) for row in islice(rows, 200) if len(row) > 1)
        return max(widths.values(), default=0)

    return "\t" if "\t" in text.lstrip().partition("\n")[0].strip() else max(_DELIMITERS, key=regularity)


def _check_for_lost_greek(name: str, text: str, is_marked_unicode: bool) -> None:
    """A few question marks may be a scholar's doubt, so a file that was saved as Unicode must show a whole phrase."""
    if "?" not in text or _POLYTONIC.search(text):
        return
    if lost := _LOST_PHRASE.search(text) or (not is_marked_unicode and _LOST_WORD.search(text)):
        raise InputError(
            name,
            f"has '{lost[0][:30]}' where Greek was lost when Excel saved it as plain CSV; go back to the workbook or "
            "file that still shows the Greek, and save that as 'CSV UTF-8' or as XLSX",
            text.count("\n", 0, lost.start()) + 1,
        )


def _delimited(name: str, data: bytes, encoding: str | None) -> Iterator[Row]:
    text = decode(name, data, encoding)
    _check_for_lost_greek(name, text, data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)))
    declared = text[4:5] if text.lower().startswith("sep=") and text[4:5] in _DELIMITERS else ""
    delimiter = declared or _delimiter(text)
    lines = io.StringIO(text, newline="")
    # A TSV that no spreadsheet wrote has quotation marks as plain text, and never a line break inside them.
    bare = delimiter == "\t" and "\t" in text and not _is_well_quoted(text)
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        strict=True,
        skipinitialspace=delimiter != "\t",
    )
    line = 1
    try:
        for cells in reader:
            if not (declared and line == 1):
                yield Row(line, tuple(cells), TABLE_COLUMNS if delimiter == "\t" else len(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(name, f"is not a valid table ({error}); check the quotation marks", line) from error


def _is_well_quoted(text: str) -> bool:
    try:
        return not any(
            "\t" in cell
            for row in csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True)
            for cell in row
        )
    except csv.Error:
        return False


def _sheet(name: str, data: bytes) -> list[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            size = sum(part.file_size for part in package.infolist())
        if size > min(4 * FILE_BYTES, unpacked_limit(len(data))):
            raise InputError(name, "unpacks to far more than a workbook of its size does; save it as CSV")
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
    return Row(
        line,
        tuple("" if value is None else str(value) for value in values),
        decimals=frozenset(str(value) for value in values if isinstance(value, float) and not value.is_integer()),
        dates=frozenset(str(value) for value in values if isinstance(value, date | time | timedelta)),
    )
