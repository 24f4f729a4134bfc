"""Fragments: the two sides of a quotation, tied to their documents' words and anchored against their loss."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from neo4j import ManagedTransaction

from florilegium.engine.quotations.anchors import Locator, anchor
from florilegium.queries import cypher
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import UnresolvedError
from florilegium.schema.passage import Passage
from florilegium.schema.quotation import Fragment
from florilegium.schema.spans import Span, joined
from florilegium.store.connection import Store
from florilegium.store.containment import contain
from florilegium.store.library import changed_meanwhile, documents_in


class Shelf:
    """The documents as a caller saw them. Its passages are offsets into these revisions and no others."""

    def __init__(self, editions: Iterable[Edition], documents: Iterable[Document] = ()) -> None:
        self.editions = {edition.urn: edition for edition in editions}
        self.documents = {document.urn: document for document in documents}

    def fetch(self, store: Store, urns: Iterable[str]) -> None:
        wanted = sorted(set(urns) - self.documents.keys())
        self.documents |= {found.urn: found for found in documents_in(store, self.editions, wanted)}

    def lock(self, transaction: ManagedTransaction, urns: Iterable[str]) -> None:
        """Keep these documents as they were seen until the transaction ends."""
        ordered = sorted(set(urns))
        current = dict(map(tuple, transaction.run(cypher("catalogue.lock_documents"), urns=ordered)))
        for urn in ordered:
            if current.get(urn) != self.editions[urn].revision:
                raise changed_meanwhile(urn)

    def verses(self, passage: Passage) -> tuple[str, Sequence[str]]:
        """The passage's work, and the coordinates of the leaves that it touches."""
        edition = self.editions.get(passage.document)
        if isinstance(passage, Fragment):
            return edition.work if edition else passage.work, passage.units
        citation = self.documents[passage.document].citation
        leaves = dict.fromkeys(leaf.dotted for span in passage.spans for leaf in citation.leaves_in(span))
        return self.editions[passage.document].work, list(leaves)

    def describe(self, fragment_id: str, passage: Passage) -> dict[str, Any]:
        """The properties of the fragment that holds a passage."""
        document, spans = self.documents[passage.document], passage.spans
        if not spans or spans != joined(spans) or spans[0].start < 0 or spans[-1].stop > len(document.text):
            raise UnresolvedError(f"{passage.document} has {len(document.text)} words and no passage at {spans}.")
        first, last = spans[0].start, spans[-1].stop - 1
        work, units = self.verses(Passage(document=passage.document, spans=spans))
        return {
            "flor_id": fragment_id,
            "name": f"{document.metadata.title} {'-'.join(dict.fromkeys([units[0], units[-1]]))}",
            "document": document.urn,
            "work": work,
            "text": document.text.quote(spans),
            "units": units,
            "start": document.citation.position(first),
            "end": document.citation.position(last),
            "first": first,
            "last": last,
            "bounds": list(chain.from_iterable(spans)),
            "anchors": [anchor(document.text, span) for span in spans],
            "lost": False,
        }

    def attach(self, transaction: ManagedTransaction, fragments: Sequence[tuple[str, Passage]]) -> None:
        """Tie fragments, given by element id, to their documents and words."""
        by_document = defaultdict(list)
        holders = []
        for element, passage in fragments:
            urn = passage.document
            by_document[urn].append(element)
            holders.append((element, self.editions[urn].revision, self.documents[urn].citation, passage.spans))
        transaction.run(cypher("quotations.attach_fragments"), documents=list(by_document.items())).consume()
        contain(transaction, holders)

    def move(self, transaction: ManagedTransaction, passages: dict[str, Passage]) -> None:
        """Give new words to the fragments with these ids."""
        if passages:
            rows = [self.describe(fragment_id, passage) for fragment_id, passage in passages.items()]
            moved = list(transaction.run(cypher("quotations.move_fragments"), rows=rows))
            self.attach(transaction, [(row["element"], passages[row["id"]]) for row in moved])


def spans_of(bounds: Sequence[int]) -> tuple[Span, ...]:
    return tuple(map(Span, bounds[::2], bounds[1::2]))


def lose(transaction: ManagedTransaction, fragment_ids: Iterable[str]) -> None:
    """Flag fragments whose words are gone. They keep their text and anchors, in case the words come back."""
    rows = [{"flor_id": fragment_id, "lost": True} for fragment_id in fragment_ids]
    transaction.run(cypher("quotations.move_fragments"), rows=rows).consume()


def reanchor(
    transaction: ManagedTransaction, edition: Edition, document: Document, fragments: Sequence[dict[str, Any]]
) -> int:
    """Move stored fragments to the same words in a new text of their document, and count those that are lost."""
    if not fragments:
        return 0
    locator = Locator(document)
    moved, reworded, lost = {}, [], []
    for fragment in fragments:
        spans = locator.locate(fragment["anchors"], spans_of(fragment["bounds"]), fragment["start"])
        if spans is None:
            lost.append(fragment["flor_id"])
            continue
        moved[fragment["flor_id"]] = Passage(document=edition.urn, spans=spans)
        if _shape(spans) != _shape(spans_of(fragment["bounds"])) or document.text.quote(spans) != fragment["text"]:
            reworded.append(fragment["flor_id"])
    Shelf([edition], [document]).move(transaction, moved)
    transaction.run(cypher("quotations.forget_alignments"), ids=reworded).consume()
    lose(transaction, lost)
    return len(lost)


def _shape(spans: Sequence[Span]) -> list[int]:
    return [offset - spans[0].start for offset in chain.from_iterable(spans)]
