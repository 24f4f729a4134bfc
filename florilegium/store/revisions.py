"""Writing a document's graph in batches under a hidden revision, and sweeping old revisions away."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, LiteralString

import numpy as np
from neo4j import ManagedTransaction

from florilegium.queries import cypher
from florilegium.schema.citation import CitationScheme, Unit
from florilegium.schema.document import Document
from florilegium.schema.errors import ConflictError
from florilegium.schema.spans import Span
from florilegium.schema.text import Column
from florilegium.store.connection import Store
from florilegium.store.containment import contain, unit_id
from florilegium.store.packing import pack
from florilegium.store.shared import order_id
from florilegium.system.batches import batches, by_size

BATCH = 5_000
"""The most words or units that one transaction writes or deletes. Larger ones outgrow the processor's cache."""

_Step = Callable[[ManagedTransaction], object]


class Revision:
    """One attempt to store a document. Nothing leads to its nodes until the catalogue publishes it."""

    def __init__(self, store: Store, document: Document) -> None:
        self.id = secrets.token_hex(6)
        self.document = document
        self._store = store

    def write(self, terms: Mapping[str, str], on_words: Callable[[int], None]) -> None:
        """Write the units and words. Their orders must be in the store, and `terms` has each form's element id."""
        self._store.write(
            cypher("revisions.begin"), revision=self.id, urn=self.document.urn, packed=pack(self.document)
        )
        for scheme in self.document.schemes:
            self._write_units(scheme)
        for start in range(0, len(self.document.text), BATCH):
            span = Span(start, min(start + BATCH, len(self.document.text)))
            self._run(cypher("revisions.words"), **self._words(span, terms))
            on_words(span.size)
        for scheme in self.document.schemes[1:]:
            for leaves in by_size(scheme.leaves, lambda leaf: leaf.span.size, BATCH):
                self._step(partial(self._share_words, scheme.name, leaves))

    def hold(self, transaction: ManagedTransaction) -> None:
        """Lock the revision and show that its writer lives, unless a sweep has retired it."""
        found = transaction.run(cypher("revisions.touch"), revision=self.id).single()
        if found is None or found["state"] != "writing":
            raise ConflictError(f"Loading {self.document.urn} stalled for too long and was given up. Load it again.")

    def abandon(self) -> None:
        self._store.write(cypher("revisions.abandon"), revision=self.id)

    def _write_units(self, scheme: CitationScheme) -> None:
        rows, links = [], []
        for order, siblings in scheme.orders():
            identity = order_id(order)
            for rank, unit in enumerate(siblings, 1):
                rows.append((scheme.name, unit.level, unit.dotted, unit.start, unit.stop - 1, f"{identity}:{rank}"))
                if parent := unit.coordinates[:-1]:
                    links.append([unit_id(self.id, path, scheme.name) for path in (parent, unit.coordinates)])
        for batch in batches(rows, BATCH):
            self._run(cypher("revisions.units"), revision=self.id, urn=self.document.urn, units=batch)
        for pairs in batches(links, BATCH):
            self._run(cypher("revisions.children"), links=pairs)

    def _words(self, span: Span, terms: Mapping[str, str]) -> dict[str, Any]:
        text = self.document.text
        used, places = np.unique(text.words.indexes[span.start : span.stop], return_inverse=True)
        forms = [text.words.values[index] for index in used.tolist()]
        return {
            "start": span.start,
            "forms": forms,
            "elements": [terms[form] for form in forms],
            "terms": places.tolist(),
            "lemmas": _annotations(text.lemmas, span),
            "tags": _annotations(text.tags, span),
            "runs": [
                (unit_id(self.id, leaf.coordinates), leaf.start, *leaf.span.within(span))
                for leaf in self.document.citation.leaves_in(span)
            ],
        }

    def _share_words(self, scheme: str, leaves: Sequence[Unit], transaction: ManagedTransaction) -> None:
        ids = [unit_id(self.id, leaf.coordinates, scheme) for leaf in leaves]
        elements = dict(map(tuple, transaction.run(cypher("containment.unit_elements"), ids=ids)))
        citation = self.document.citation
        contain(
            transaction, ((elements[id], self.id, citation, [leaf.span]) for id, leaf in zip(ids, leaves, strict=True))
        )

    def _run(self, statement: LiteralString, **parameters: Any) -> None:
        self._step(lambda transaction: transaction.run(statement, parameters).consume())

    def _step(self, step: _Step) -> None:
        def work(transaction: ManagedTransaction) -> None:
            self.hold(transaction)
            step(transaction)

        self._store.transaction(work)


def _annotations(column: Column | None, span: Span) -> list[str | None]:
    return [] if column is None else [value or None for value in column.between(*span)]


def sweep(store: Store) -> None:
    """Delete the revisions that were replaced or removed, or whose writer has been silent for ten minutes."""

    def delete_some(revision: str, transaction: ManagedTransaction) -> bool:
        if transaction.run(cypher("revisions.touch"), revision=revision).single() is None:
            return False
        return any(
            transaction.run(cypher(name), revision=revision, batch=BATCH).single(strict=True)["deleted"]
            for name in ("revisions.sweep_words", "revisions.sweep_units", "revisions.sweep_revision")
        )

    store.write(cypher("revisions.retire_abandoned"))
    for row in store.read(cypher("revisions.retired")):
        while store.transaction(partial(delete_some, row["id"])):
            pass
