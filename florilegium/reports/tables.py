"""Tables as CSV and XLSX files, in which text is never a formula."""

import codecs
import csv
import io
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from florilegium.api.outputs import OutputFile
from florilegium.schema.errors import InputError, RefusedError
from florilegium.text.cells import fitted, guarded

Cell = str | float | None

_SHEET_ROWS = 1 << 20


def table_format(path: str | Path) -> str:
    """`.csv` or `.xlsx`. Ask before a long job, so that a wrong name is refused at once."""
    if (suffix := Path(path).suffix.lower()) not in (".csv", ".xlsx"):
        raise InputError(path, "names no kind of table; end it in .csv or .xlsx")
    return suffix


def write_table(
    path: str | Path | OutputFile, header: Sequence[str], rows: Iterable[Sequence[Cell]], widths: Mapping[str, int]
) -> None:
    """As CSV or XLSX, according to the file's name."""
    output = OutputFile.of(path)
    is_csv = table_format(output.path) == ".csv"
    with output.opened() as file:
        if is_csv:
            write_csv(file, header, rows)
        else:
            write_xlsx(file, header, rows, widths=widths)


def write_csv(file: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Cell]], *, mark: bool = True) -> None:
    """With a byte order `mark`, without which Excel misreads Greek."""
    file.write(codecs.BOM_UTF8 * mark)
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    cells = ([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    try:
        csv.writer(text).writerows(chain([header], cells))
    finally:
        text.detach()


def write_xlsx(
    file: BinaryIO,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    widths: Mapping[str, int],
    hidden: Collection[str] = (),
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """With a frozen, filtering header. The columns' widths and drop-down `choices` go by their headings."""
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        # Typing "=..." or "6.10" into a cell of this format leaves it as it was typed.
        as_text = workbook.add_format({"num_format": "@", "valign": "top", "text_wrap": True})
        as_number = workbook.add_format({"valign": "top"})
        for column, name in enumerate(header):
            sheet.set_column(column, column, widths.get(name, len(name) + 4), as_text, {"hidden": name in hidden})
        sheet.write_row(0, 0, header, workbook.add_format({"bold": True, "bottom": 1}))
        line = 0
        for line, row in enumerate(rows, 1):
            if line == _SHEET_ROWS:
                raise RefusedError(f"A sheet holds {_SHEET_ROWS - 1:,} rows at most. Select fewer, or write CSV.")
            for column, cell in enumerate(row):
                if isinstance(cell, float | int):
                    sheet.write_number(line, column, cell, as_number)
                elif cell:
                    sheet.write_string(line, column, fitted(cell))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, line, len(header) - 1)
        for name, values in (choices or {}).items():
            column = header.index(name)
            sheet.data_validation(1, column, max(line, 1), column, {"validate": "list", "source": list(values)})
