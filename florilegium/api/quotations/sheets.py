"""Quotations as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from florilegium.api.quotations.listing import CitedQuotation
from florilegium.schema.quotation import Action
from florilegium.store import decisions
from florilegium.store.connection import Store


class SheetRow(NamedTuple):
    """One quotation with its best source. Positions are dotted coordinates down to the word."""

    id: str
    state: str
    score: float | None
    quoting_document: str
    quoting_start: str
    quoting_end: str
    source_document: str
    source_start: str
    source_end: str
    quoting_reference: str
    source_reference: str
    quoting_text: str
    source_text: str
    note: str
    """The latest note."""
    by: str
    """Who gave the verdict, if there is one."""
    kind: str
    origin: str
    lost: str
    """`quoting`, `source` or both, if words are gone from the edition."""
    version: int
    """The number of decisions so far, by which an edited sheet is known to be out of date."""


def sheet_rows(store: Store, chosen: Sequence[CitedQuotation]) -> Iterator[SheetRow]:
    history = decisions.history(store, (each.id for each in chosen if each.version))
    notes = {each.quotation: each.note for each in history if each.note}
    judges = {each.quotation: each.by for each in history if each.action in (Action.VALIDATE, Action.REJECT)}
    for each in chosen:
        quoting, source = each.quoting, each.source
        yield SheetRow(
            each.id,
            each.state.value,
            None if each.score is None else round(each.score, 4),
            *(quoting.document, quoting.start, quoting.end),
            *(source.document, source.start, source.end),
            *(each.quoting_reference, each.source_reference),
            *(quoting.text, source.text),
            note=notes.get(each.id, ""),
            by=judges.get(each.id, "") if each.state.is_verdict else "",
            kind=each.kind.value if each.kind else "",
            origin=each.origin.value,
            lost=" ".join(["quoting"] * quoting.lost + ["source"] * source.lost),
            version=each.version,
        )
