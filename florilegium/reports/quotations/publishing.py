"""Writing an index or an apparatus in each format."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_json

from florilegium.api.outputs import Output, opened
from florilegium.api.quotations.apparatus import Apparatus
from florilegium.api.quotations.index import ScriptureIndex
from florilegium.reports.quotations.apparatus import APPARATUS_HEADER, apparatus_layout, apparatus_rows, apparatus_text
from florilegium.reports.quotations.html import html_fragment, html_page
from florilegium.reports.quotations.index import INDEX_HEADER, index_layout, index_rows, index_text
from florilegium.reports.quotations.latex import latex
from florilegium.reports.quotations.layout import Layout
from florilegium.reports.quotations.legends import working_notes
from florilegium.reports.quotations.word import write_word
from florilegium.reports.tables import Cell, write_csv, write_xlsx
from florilegium.schema.errors import RefusedError
from florilegium.schema.formats import IndexFormat, format_of
from florilegium.schema.quotation import State
from florilegium.store.connection import Store
from florilegium.system.bulk import in_bulk

_WIDTHS = {"book": 24, "passage": 16, "work": 40, "place": 16, "first_words": 36, "last_words": 30, "sources": 50}


class _Forms(NamedTuple):
    layout: Callable[[Any], Layout]
    text: Callable[[Any], str]
    header: Sequence[str]
    rows: Callable[[Any], Iterable[Sequence[Cell]]]


_FORMS = {
    ScriptureIndex: _Forms(index_layout, index_text, INDEX_HEADER, index_rows),
    Apparatus: _Forms(apparatus_layout, apparatus_text, APPARATUS_HEADER, apparatus_rows),
}


def export_index(
    store: Store,
    index: ScriptureIndex,
    output: Output,
    format: IndexFormat | str | None = None,
    *,
    states: Collection[State | str] = (State.VALID,),
    force: bool = False,
) -> None:
    """Write an index as text, HTML for printing, Word, LaTeX, CSV, XLSX or JSON. By default the file's name says which.

    Word and LaTeX go to a publisher, so they are refused an index with quotations in other `states` than these.
    A file that may hold someone's work is replaced only with `force`.
    """
    _write(store, index, output, format, states, force)


def export_apparatus(
    store: Store,
    apparatus: Apparatus,
    output: Output,
    format: IndexFormat | str | None = None,
    *,
    states: Collection[State | str] = (State.VALID,),
    force: bool = False,
) -> None:
    """Write an apparatus, as `export_index` does an index. If it has the text, the entries are notes to that."""
    _write(store, apparatus, output, format, states, force)


def publication_html(publication: ScriptureIndex | Apparatus) -> str:
    """An index or an apparatus as one HTML element, to stand in a notebook or another page."""
    return html_fragment(_FORMS[type(publication)].layout(publication), working_notes(publication))


@in_bulk()
def _write(
    store: Store,
    publication: ScriptureIndex | Apparatus,
    output: Output,
    asked: str | None,
    states: Collection[State | str],
    force: bool,
) -> None:
    format, forms = format_of(IndexFormat, output, asked), _FORMS[type(publication)]
    if format.is_for_publishers and (others := [state for state in publication.printed if state not in states]):
        raise RefusedError(
            f"Some of these quotations are {' or '.join(others)}, and a file for a publisher has only the valid ones. "
            'Choose them with quotations(store, states="valid"), or name the others here in `states`.'
        )
    with opened(store, output, force) as file:
        match format:
            case IndexFormat.TEXT:
                file.write(forms.text(publication).encode())
            case IndexFormat.HTML:
                file.write(html_page(forms.layout(publication), working_notes(publication)).encode())
            case IndexFormat.DOCX:
                write_word(file, forms.layout(publication))
            case IndexFormat.LATEX:
                file.write(latex(forms.layout(publication)).encode())
            case IndexFormat.CSV:
                write_csv(file, forms.header, forms.rows(publication), mark=file is not output)
            case IndexFormat.XLSX:
                write_xlsx(file, forms.header, forms.rows(publication), widths=_WIDTHS)
            case IndexFormat.JSON:
                file.write(to_json(publication, indent=2) + b"\n")
