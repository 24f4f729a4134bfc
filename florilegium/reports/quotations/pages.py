"""The report of quotations, as one self-contained HTML page."""

from collections.abc import Iterable, Sequence
from typing import Any

from florilegium.api.quotations.excerpts import Excerpt, Role, excerpts
from florilegium.api.quotations.listing import CitedQuotation
from florilegium.api.quotations.publishing import full_name
from florilegium.api.quotations.sheets import sheet_rows
from florilegium.api.texts.passages import resolver
from florilegium.engine.references.resolver import Resolver
from florilegium.reports.quotations.places import Places
from florilegium.reports.templating import templates
from florilegium.schema.document import Edition
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Fragment
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.text.books import BOOKS

_ROLE_LETTERS = {Role.CONTEXT: "c", Role.QUOTED: "q", Role.SHARED: "s"}
_NOT_LOADED = {"name": "Sources that are not loaded", "short": "other"}


def report_page(store: Store, chosen: Sequence[CitedQuotation]) -> str:
    """The quotations go in as data, and the page draws only those in view, so that it can hold tens of thousands."""
    references, catalogue = resolver(store), {edition.urn: edition for edition in editions(store)}
    works, work_names = _axis(references, catalogue, (each.quoting for each in chosen))
    books, book_names = _axis(references, catalogue, (each.source for each in chosen))
    places = Places(references)
    rows = [
        {
            "id": row.id,
            "state": row.state,
            "score": row.score,
            "kind": row.kind,
            "by": row.by,
            "note": row.note,
            "work": works[each.quoting.document],
            "book": books[each.source.document],
            "places": places.of(each.source),
            "quoting": _side(row.quoting_reference, each.quoting, quoting),
            "source": _side(row.source_reference, each.source, source),
        }
        for each, row, (quoting, source) in zip(chosen, sheet_rows(store, chosen), excerpts(store, chosen), strict=True)
    ]
    quoting_works = [name["name"] for name in work_names]
    return (
        templates()
        .get_template("report.html")
        .render(
            subject=quoting_works[0] if len(quoting_works) == 1 else f"{len(quoting_works):,} works",
            data={
                "works": work_names,
                "books": book_names,
                "names": places.names(books.keys() & catalogue.keys()),
                "titles": {code: book.name for code, book in BOOKS.items()},
                "undivided": [code for code, book in BOOKS.items() if book.has_one_chapter],
                "rows": sorted(rows, key=lambda row: row["work"]),
            },
            editions=[(full_name(catalogue[urn]), catalogue[urn]) for urn in works | books if urn in catalogue],
        )
    )


def _axis(
    references: Resolver, catalogue: dict[str, Edition], fragments: Iterable[Fragment]
) -> tuple[dict[str, int], list[dict[str, str]]]:
    """The works of the fragments in canonical order: the number of each document's, and their names."""
    urns = {fragment.document for fragment in fragments}
    starts = sorted((Passage.between(urn, 0, 1) for urn in urns & catalogue.keys()), key=references.sort_key)
    names: dict[str, dict[str, str]] = {}
    keys = {start.document: catalogue[start.document].work for start in starts}
    for work in dict.fromkeys(keys.values()):
        edition = references.default_edition(work)
        short = references.cite(Passage.between(edition.urn, 0, 1), "work")
        names[work] = {"name": full_name(edition), "short": short, "author": edition.author or ""}
    for urn in sorted(urns - catalogue.keys()):
        keys[urn] = urn
        names[urn] = {"name": f"{urn} (removed)", "short": urn.rpartition(":")[2]} if urn else _NOT_LOADED
    numbers = {key: number for number, key in enumerate(names)}
    return {urn: numbers[key] for urn, key in keys.items()}, list(names.values())


def _side(reference: str, fragment: Fragment, excerpt: Excerpt) -> list[Any]:
    """The reference, whether the words are gone, and each run of text behind the letter of its role."""
    return [reference, int(fragment.lost), [_ROLE_LETTERS[role] + text for role, text in excerpt]]
