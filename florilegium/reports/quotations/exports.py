"""Writing quotations to files."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from florilegium.api.outputs import Output, opened
from florilegium.api.quotations.edits import is_spent
from florilegium.api.quotations.listing import CitedQuotation
from florilegium.api.quotations.marking import marked_tei
from florilegium.api.quotations.sheets import SheetRow, sheet_rows
from florilegium.reports.quotations.pages import report_page
from florilegium.reports.tables import write_csv, write_xlsx
from florilegium.schema.errors import InputError, RefusedError
from florilegium.schema.formats import ExportFormat, format_of
from florilegium.schema.quotation import Reuse, State
from florilegium.store.connection import Store
from florilegium.system.bulk import in_bulk

_WIDTHS = {"id": 14, "state": 12, "quoting_reference": 36, "source_reference": 24, "note": 30}
_WIDTHS |= {"quoting_text": 60, "source_text": 60}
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
    # A sheet may take the place of an earlier one whose work is all in the store.
    spent = partial(is_spent, store) if is_sheet else None
    holds_work = is_sheet and any(each.version for each in chosen)
    with opened(store, output, force, is_spent=spent, holds_work=holds_work) as file:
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


def _place(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()
