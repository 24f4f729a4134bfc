"""Quotations as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from florilegium.api.quotations.listing import CitedQuotation
from florilegium.engine.quotations.proofs import context_of, proof_of
from florilegium.engine.quotations.sources import UNLOADED
from florilegium.store.connection import Store
from florilegium.store.histories import histories
from florilegium.store.library import documents


class SheetRow(NamedTuple):
    """One source of some words. Positions are dotted coordinates down to the word."""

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
    """Who gave the verdict, if there is one. In a disagreement, also what each says."""
    kind: str
    origin: str
    lost: str
    """`quoting`, `source` or both, if words are gone from the edition."""
    version: int
    """The number of decisions so far, by which an edited sheet is known to be out of date."""
    source_order: int
    """Its place among the sources of the same words."""
    join: str = ""
    split: str = ""
    """For the editor to fill in."""
    proof: str = ""


def sheet_rows(store: Store, chosen: Sequence[CitedQuotation]) -> Iterator[SheetRow]:
    cited = {each.quoting.document for each in chosen if each.quoting.placed}
    texts = {document.urn: document.text for document in documents(store, cited)}
    for each, history in zip(chosen, histories(store, chosen), strict=True):
        quoting, source = each.quoting, each.source
        row = SheetRow(
            each.id,
            each.state.value,
            None if each.score is None else round(each.score, 4),
            *(quoting.document, quoting.start, quoting.end),
            *(source.document or UNLOADED, source.start, source.end),
            *(each.quoting_reference, each.source_reference if source.document else source.cited_as or ""),
            *(quoting.text, source.text),
            note=history.note if each.version else "",
            by=history.reviewers if each.version else "",
            kind=each.kind.value if each.kind else "",
            origin=each.origin.value,
            lost=" ".join(["quoting"] * quoting.lost + ["source"] * source.lost),
            version=each.version,
            source_order=each.rank,
        )
        context = context_of(texts[quoting.document], quoting.spans) if quoting.placed else ""
        yield row._replace(proof=proof_of(row._asdict(), context))
