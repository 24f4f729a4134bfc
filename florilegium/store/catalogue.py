"""Changing the catalogue: publishing and withdrawing documents, and joining them to their works and authors."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from neo4j import ManagedTransaction

from florilegium.queries import cypher
from florilegium.schema.citation import StrictOrder
from florilegium.schema.document import Edition, Metadata
from florilegium.schema.errors import RefusedError
from florilegium.schema.value import Value
from florilegium.store.connection import Store
from florilegium.store.containment import unit_id
from florilegium.store.fragments import Shelf
from florilegium.store.library import changed_meanwhile, edition_of
from florilegium.store.quotations import delete, locked
from florilegium.store.relocation import relocate
from florilegium.store.revisions import Revision
from florilegium.store.shared import order_id
from florilegium.text.books import BOOK_ORDERS

BIBLES = tuple(StrictOrder(name, codes) for name, codes in BOOK_ORDERS.items())

_Result = TypeVar("_Result")


class Provenance(Value):
    """Where a document comes from, and the collections that it is to be in."""

    file: str
    fingerprint: str
    collections: tuple[str, ...]


class Published(Value):
    replaced: bool
    lost: int
    """Fragments whose words are not in the new text."""


def publish(store: Store, revision: Revision, provenance: Provenance, *, replace: bool) -> Published:
    """Make a written revision its URN's text in one transaction. Users' corrections and quotations carry over."""
    document, urn = revision.document, revision.document.urn

    def work(transaction: ManagedTransaction) -> Published:
        revision.hold(transaction)
        old = _stored(transaction, urn)
        if old and not replace:
            raise occupied(urn, old["file"])
        waiting = transaction.run(cypher("catalogue.take_corrections"), urn=urn).single()
        corrections = waiting["corrections"] if waiting else old.get("corrections")
        metadata = _corrected(document.metadata, json.loads(corrections or "{}"))
        properties = {
            **_description(metadata),
            **provenance.model_dump(),
            "collections": list(dict.fromkeys([*old.get("collections", ()), *provenance.collections])),
            "corrections": corrections,
            "levels": document.citation.levels,
            "words": len(document.text),
            "first": 0,
            "last": len(document.text) - 1,
        }
        if old:
            transaction.run(cypher("catalogue.retire"), urn=urn).consume()
        top = [
            unit_id(revision.id, unit.coordinates, each.name) for each in document.schemes for unit in each.children()
        ]
        transaction.run(cypher("catalogue.publish"), urn=urn, revision=revision.id, properties=properties, units=top)
        edition = edition_of(properties | {"revision": revision.id}, _join_work(transaction, metadata), [], None)
        lost = relocate(transaction, urn, old.get("revision"), Shelf([edition], [document]))
        return Published(replaced=bool(old), lost=lost)

    return _change(store, work)


def occupied(urn: str, file: str) -> RefusedError:
    return RefusedError(
        f"{urn} is already stored with other content, from {file}. Use --replace, or --as NAME to keep both."
    )


def withdraw(store: Store, urns: Sequence[str], *, even_if_reviewed: bool) -> int:
    """Take documents out with the quotations that no one has decided on. The rest are kept, flagged and counted."""

    def work(transaction: ManagedTransaction) -> int:
        transaction.run(cypher("catalogue.lock_documents"), urns=sorted(urns)).consume()
        ids = [id for urn in urns for id in transaction.run(cypher("quotations.ids_touching"), urn=urn).value()[0]]
        quotations = locked(transaction, ids, {})
        reviewed = sum(quotation.reviewed for quotation in quotations)
        if reviewed and not even_if_reviewed:
            raise RefusedError(
                f"Reviewers have added or decided on {reviewed} of the quotations in or from these documents. "
                "With --force the documents go, and those quotations stay, flagged, until the text is loaded again."
            )
        delete(transaction, [each.id for each in quotations if not each.reviewed])
        for urn in urns:
            old = _stored(transaction, urn)
            relocate(transaction, urn, old.get("revision"), Shelf(()))
            if "corrections" in old:
                transaction.run(cypher("catalogue.keep_corrections"), urn=urn, corrections=old["corrections"])
            works = transaction.run(cypher("catalogue.leave_work"), urn=urn).value()
            transaction.run(cypher("catalogue.retire"), urn=urn)
            transaction.run(cypher("catalogue.delete"), urn=urn)
            transaction.run(cypher("catalogue.settle_works"), works=works)
        transaction.run(cypher("catalogue.forget_persons")).consume()
        return reviewed

    return _change(store, work)


def correct(store: Store, urns: Iterable[str], corrections: Mapping[str, Any]) -> None:
    """Change fields of Metadata. The corrections are remembered, and hold for any later text of the same URN."""

    def work(transaction: ManagedTransaction) -> None:
        for urn in urns:
            if not (old := _stored(transaction, urn)):
                raise changed_meanwhile(urn)
            metadata = _corrected(edition_of(old, "", [], None), corrections)
            remembered = json.dumps(json.loads(old.get("corrections", "{}")) | dict(corrections))
            properties = _description(metadata) | {"corrections": remembered}
            transaction.run(cypher("catalogue.describe"), urn=urn, properties=properties)
            _join_work(transaction, metadata)
        transaction.run(cypher("catalogue.forget_persons")).consume()

    _change(store, work)


def keep_corrections(store: Store, urn: str, corrections: Mapping[str, Any]) -> None:
    """Keep corrections for a document that is not loaded, unless the store has some for it."""
    statement, written = cypher("catalogue.keep_corrections"), json.dumps(corrections)
    _change(store, lambda transaction: transaction.run(statement, urn=urn, corrections=written).consume())


def tag(store: Store, urns: Sequence[str], collection: str) -> None:
    _change(
        store, lambda transaction: transaction.run(cypher("catalogue.tag"), urns=urns, collection=collection).consume()
    )


def prefer(store: Store, urn: str) -> None:
    """Make a document its work's default edition."""
    _change(store, lambda transaction: transaction.run(cypher("catalogue.prefer"), urn=urn).consume())


def alias(store: Store, edition: Edition, names: Sequence[str]) -> None:
    """Give a document's work more names."""
    _change(
        store, lambda transaction: transaction.run(cypher("catalogue.alias"), urn=edition.urn, names=names).consume()
    )


def restore_works(store: Store, works: Sequence[Mapping[str, Any]]) -> None:
    """Give works the aliases and default editions that a backup holds, even before their editions are there."""
    _change(store, lambda transaction: transaction.run(cypher("backup.restore_works"), works=works).consume())


def _change(store: Store, work: Callable[[ManagedTransaction], _Result]) -> _Result:
    def alone(transaction: ManagedTransaction) -> _Result:
        transaction.run(cypher("catalogue.lock")).consume()
        return work(transaction)

    return store.transaction(alone)


def _stored(transaction: ManagedTransaction, urn: str) -> dict[str, Any]:
    """Lock a document and give its properties, which are none if it is not there."""
    found = transaction.run(cypher("catalogue.stored"), urn=urn).single()
    return found["document"] if found else {}


def _corrected(metadata: Metadata, corrections: Mapping[str, Any]) -> Metadata:
    result = Metadata(**metadata.model_dump(include=set(Metadata.model_fields)) | dict(corrections))
    if result.not_before is not None and result.not_after is not None and result.not_before > result.not_after:
        raise RefusedError(
            f"{result.urn} would date from {result.not_before} to {result.not_after}. Correct both years."
        )
    return result


def _description(metadata: Metadata) -> dict[str, Any]:
    return metadata.model_dump(mode="json") | {"name": metadata.title}


def _join_work(transaction: ManagedTransaction, metadata: Metadata) -> str:
    """Make a document an edition of its work, and give the work's key."""
    left = transaction.run(cypher("catalogue.leave_work"), urn=metadata.urn).value()
    ids = [metadata.book] if metadata.book else list(metadata.work_ids)
    work, *others = transaction.run(cypher("catalogue.works_with_ids"), ids=ids).value() or ids[:1]
    places = [f"{order_id(order)}:{order.labels.index(work) + 1}" for order in BIBLES if work in order.labels]
    transaction.run(
        cypher("catalogue.join_work"),
        metadata.model_dump(include={"urn", "title", "book"}),
        work=work,
        others=others,
        ids=ids,
        coordinates=places,
    )
    transaction.run(cypher("catalogue.settle_works"), works=list({work, *left}))
    return str(work)
