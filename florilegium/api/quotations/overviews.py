"""Quotations in outline: how far each text is reviewed, what a text quotes, and who quotes a passage."""

from collections import Counter
from collections.abc import Iterable

from florilegium.api.quotations.listing import CitedQuotation, quotations
from florilegium.api.texts.catalogue import list_documents
from florilegium.api.texts.passages import resolver
from florilegium.schema.document import Edition
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Quotation, State
from florilegium.schema.reference import Granularity
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.quotations import count_by_document, quoting_documents


class Tally(Value):
    """A text with the number of its quotations in each state."""

    edition: Edition
    counts: dict[State, int]


class Quoter(Value):
    edition: Edition
    quotation: CitedQuotation


def tallies(store: Store, texts: Iterable[Edition]) -> list[Tally]:
    """The quotations that each text makes."""
    by_urn = {edition.urn: edition for edition in texts}
    return [Tally(edition=by_urn[urn], counts=counts) for urn, counts in count_by_document(store, by_urn).items()]


def quoting_texts(store: Store) -> list[Edition]:
    """The loaded texts that make any quotation."""
    quoting = set(quoting_documents(store))
    return [edition for edition in list_documents(store) if edition.urn in quoting]


def sources_of(store: Store, chosen: Iterable[Quotation]) -> list[Tally]:
    """The loaded texts that these quotations are from, the most quoted first."""
    references, counts = resolver(store), dict[str, Counter[State]]()
    for each in chosen:
        if each.placed:
            counts.setdefault(each.source.document, Counter())[each.state] += 1
    ordered = sorted(counts, key=lambda source: (-counts[source].total(), references.shelf_key(source)))
    return [Tally(edition=references.edition(source), counts=counts[source]) for source in ordered]


def quoters(store: Store, passage: Passage) -> list[Quoter]:
    """Who quotes a passage, in any edition or language, in order of date."""
    references = resolver(store)
    found = (each for each in quotations(store, against=passage, granularity=Granularity.LINE) if each.quoting.placed)
    listed = (Quoter(edition=references.edition(each.quoting.document), quotation=each) for each in found)
    return sorted(listed, key=lambda each: each.edition.date_order)
