"""Writing quotations and the scripture index to files."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pydantic_core import to_json

from florilegium.api.outputs import OutputFile
from florilegium.api.quotations.edits import is_spent
from florilegium.api.quotations.index import ScriptureIndex
from florilegium.api.quotations.listing import CitedQuotation
from florilegium.api.quotations.marking import marked_tei
from florilegium.api.quotations.sheets import SheetRow, sheet_rows
from florilegium.reports.quotations.index import INDEX_HEADER, index_rows, index_text
from florilegium.reports.quotations.pages import index_page, report_page
from florilegium.reports.tables import write_csv, write_xlsx
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.formats import ExportFormat, IndexFormat, format_of
from florilegium.schema.quotation import Reuse, State
from florilegium.store.connection import Store
from florilegium.system.bulk import in_bulk

Output = str | Path | BinaryIO
"""A file's name, or an open binary stream."""

_WIDTHS = {"id": 14, "state": 12, "quoting_reference": 36, "source_reference": 24, "note": 30}
_WIDTHS |= {"quoting_text": 60, "source_text": 60, "book": 24, "passage": 16, "work": 40, "place": 16}
_FOR_PROGRAMS = [f"{side}_{part}" for side in ("quoting", "source") for part in ("document", "start", "end")]
_FOR_PROGRAMS += ["proof"]
_TYPED_STATES = [state.value for state in State if state is not State.DISPUTED]


@in_bulk()
def export(
    store: Store,
    chosen: Sequence[CitedQuotation],
    output: Output,
    format: ExportFormat | str | None = None,
    *,
    work: str | None = None,
    original: str | Path | None = None,
    states: Collection[State | str] = (State.VALID,),
    force: bool = False,
) -> None:
    """Write quotations as CSV, XLSX, JSON, an HTML report or a TEI copy. By default the file's name says which.

    A TEI copy is of the edition that `work` names; see `marked_tei` for that and for `original` and `states`.
    A file that may hold someone's work is replaced only with `force`.
    """
    format = format_of(ExportFormat, output, format)
    is_sheet = format in (ExportFormat.CSV, ExportFormat.XLSX)
    if isinstance(output, str | Path) and original and _place(output) == _place(original):
        raise InputError(output, "is an edition's own file, which is never overwritten; name another file")
    with _opened(store, output, force, sheet_of=chosen if is_sheet else None) as file:
        match format:
            case ExportFormat.CSV:
                write_csv(file, SheetRow._fields, sheet_rows(store, chosen), mark=file is not output)
            case ExportFormat.XLSX:
                rows, choices = (
                    sheet_rows(store, chosen),
                    {"state": _TYPED_STATES, "kind": [kind.value for kind in Reuse]},
                )
                write_xlsx(file, SheetRow._fields, rows, widths=_WIDTHS, hidden=_FOR_PROGRAMS, choices=choices)
            case ExportFormat.JSON:
                file.write(to_json([row._asdict() for row in sheet_rows(store, chosen)], indent=2) + b"\n")
            case ExportFormat.HTML:
                file.write(report_page(store, chosen).encode())
            case ExportFormat.TEI:
                if work is None:
                    raise RefusedError("A TEI copy is of one edition. Name it with --in.")
                file.write(marked_tei(store, work, chosen, original=original, states=states))


def export_index(
    store: Store, index: ScriptureIndex, output: Output, format: IndexFormat | str | None = None, *, force: bool = False
) -> None:
    """Write an index as text, HTML for printing, CSV, XLSX or JSON. By default the file's name says which."""
    format = format_of(IndexFormat, output, format)
    with _opened(store, output, force) as file:
        match format:
            case IndexFormat.TEXT:
                file.write(index_text(index).encode())
            case IndexFormat.HTML:
                file.write(index_page(index).encode())
            case IndexFormat.CSV:
                write_csv(file, INDEX_HEADER, index_rows(index), mark=file is not output)
            case IndexFormat.XLSX:
                write_xlsx(file, INDEX_HEADER, index_rows(index), widths=_WIDTHS)
            case IndexFormat.JSON:
                file.write(to_json(index, indent=2) + b"\n")


@contextmanager
def _opened(
    store: Store, output: Output, force: bool, sheet_of: Sequence[CitedQuotation] | None = None
) -> Iterator[BinaryIO]:
    """A sheet of quotations may take the place of an earlier one whose work is all in the store."""
    if not isinstance(output, str | Path):
        yield output
        return
    guarded = OutputFile(output, store, force, None if sheet_of is None else partial(is_spent, store))
    with guarded.opened(holds_work=any(each.version for each in sheet_of or ())) as file:
        yield file


def _place(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()
