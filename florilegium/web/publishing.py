"""Previews and downloads: the index, the apparatus, a sheet, the report, the marked TEI and a backup."""

import io
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, request, send_file
from markupsafe import Markup
from werkzeug import Response

from florilegium.api.admin.backups import backup
from florilegium.api.quotations.apparatus import Apparatus, apparatus
from florilegium.api.quotations.index import ScriptureIndex, scripture_index
from florilegium.api.quotations.listing import NOT_REJECTED, quotations, selected_quotations
from florilegium.api.quotations.overviews import quoting_texts
from florilegium.api.texts.settings import citation_settings, set_style
from florilegium.reports.quotations.exports import export
from florilegium.reports.quotations.legends import account
from florilegium.reports.quotations.publishing import export_apparatus, export_index, publication_html
from florilegium.schema.formats import ExportFormat, IndexFormat, format_of
from florilegium.schema.quotation import Quotation, State
from florilegium.schema.reference import CitationStyle, Numbering
from florilegium.web.room import asked, go_to, page, room

pages = Blueprint("publishing", __name__)


@pages.get("/publish")
def preview() -> Response:
    store = room().store
    choices = {"texts": quoting_texts(store), "style": citation_settings(store).style, "styles": list(CitationStyle)}
    if not asked("in"):
        return page("publish.html", {"publication": None}, numberings=list(Numbering), **choices)
    chosen, others = _chosen()
    made = _publication(asked("show") or "index", chosen)
    shown = {"preview": Markup(publication_html(made)), "account": account(chosen, others)}
    return page("publish.html", {"publication": made}, numberings=list(Numbering), **choices, **shown)


@pages.post("/style")
def choose_style() -> Response:
    set_style(room().store, CitationStyle(asked("style")) if asked("style") in list(CitationStyle) else None)
    return go_to("publishing.preview", {"in": asked("in") or None})


@pages.get("/download/<any(index, apparatus, edition):name>.<suffix>")
def publication(name: str, suffix: str) -> Response:
    store, file, format = room().store, io.BytesIO(), format_of(IndexFormat, f"{name}.{suffix}")
    if isinstance(made := _publication(name, _chosen()[0]), ScriptureIndex):
        export_index(store, made, file, format, states=_states())
    else:
        export_apparatus(store, made, file, format, states=_states())
    return _download(file.getvalue(), f"{name}.{suffix}")


@pages.get("/download/quotations.<any(xlsx, html, xml):suffix>")
def sheet(suffix: str) -> Response:
    """A sheet and a report are for work in progress, so they have all but the rejected."""
    store, file, work = room().store, io.BytesIO(), asked("in") or abort(400, "Choose a text.")
    format = format_of(ExportFormat, name := f"quotations.{suffix}")
    export(store, quotations(store, work, asked("against") or None), file, format, work=work, states=_states())
    return _download(file.getvalue(), name)


@pages.get("/download/backup.zip")
def whole_store() -> Response:
    with TemporaryDirectory() as folder:
        backup(room().store, path := Path(folder, "backup.zip"))
        return _download(path.read_bytes(), f"florilegium-{date.today()}.zip")


def _states() -> tuple[State, ...]:
    return NOT_REJECTED if asked("undecided") else (State.VALID,)


def _numberings() -> list[str]:
    return list(filter(None, request.args.getlist("numbering")))


def _chosen() -> tuple[list[Quotation], list[Quotation]]:
    """The quotations to print, and the others that are not rejected."""
    within, against, states = asked("in") or None, asked("against") or None, _states()
    found = selected_quotations(room().store, within, against, numbering=next(iter(_numberings()), None))
    return [each for each in found if each.state in states], [each for each in found if each.state not in states]


def _publication(name: str, chosen: list[Quotation]) -> ScriptureIndex | Apparatus:
    store, limits = room().store, list(filter(None, [asked("against")]))
    if name == "index":
        return scripture_index(store, chosen, numbering=_numberings(), limits=limits)
    text = name == "edition" and (asked("in") or True)
    return apparatus(store, chosen, text=text, numbering=_numberings(), limits=limits)


def _download(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)
