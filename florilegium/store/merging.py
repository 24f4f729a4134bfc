"""Merging the quotations of a backup or of a colleague's file into the store, a quoting document at a time."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import groupby

from neo4j import ManagedTransaction

from florilegium.engine.quotations.history import History
from florilegium.engine.quotations.merging import Merged, merge
from florilegium.queries import cypher
from florilegium.schema.backup import Properties, QuotationRecord, Restored
from florilegium.schema.errors import ConflictError
from florilegium.schema.progress import Progress
from florilegium.schema.quotation import Quotation, State
from florilegium.store.archive import Archive, history_of
from florilegium.store.backup import RECORDS_A_BATCH, quotation_ids, text_digest
from florilegium.store.connection import Store
from florilegium.store.fragments import Shelf
from florilegium.store.histories import append, histories
from florilegium.store.library import editions
from florilegium.store.quotations import all_quotations_in, delete, insert
from florilegium.store.relocation import Relocation, is_reworded
from florilegium.system.batches import batches

_SIDES = ("quoting", "source")
_EVIDENCE = ("flor_id", "score", "alignment", "alternatives")


def merge_quotations(store: Store, archive: Archive, other_names: Mapping[str, str], progress: Progress) -> Restored:
    """Each batch is stored whole or not at all, and merging again finishes a merge that was cut short."""
    incoming, ids = _Incoming(store, archive, other_names), set(quotation_ids(store))
    counts, done = Counter[str](), 0
    for urn, group in groupby(archive.records(), lambda record: record.quoting["document"]):
        progress("Merging quotations", done, archive.quotations)
        theirs = {history_of(record, incoming.shelf.editions): record for record in map(incoming.placed, group)}
        ours = histories(store, all_quotations_in(store, other_names.get(urn, urn)))
        plan = merge(ours, list(theirs), incoming.shelf.place_of, ids)
        changed = [each for each in plan.quotations if _changes(each)]
        for batch in batches(changed, RECORDS_A_BATCH):
            store.transaction(partial(_write, incoming, theirs, batch))
        if plan.absorbed:
            store.transaction(partial(_drop, plan.absorbed))
        counts += _counts(changed)
        done += len(theirs)
    return Restored(**dict.fromkeys(("documents", "quotations", "decisions"), 0) | counts)


class _Incoming:
    """Gives an archive's quotations the words that they have in the store's texts."""

    def __init__(self, store: Store, archive: Archive, other_names: Mapping[str, str]) -> None:
        self.shelf = Shelf(editions(store))
        self._store, self._archive, self._names = store, archive, other_names
        self._revisions = {edition.urn: edition.revision for edition in archive.manifest.documents}
        self.relocation = cache(self._relocation)
        self._has_same_text = cache(self._same_text)

    def placed(self, record: QuotationRecord) -> QuotationRecord:
        quoting, source = self._side(record.quoting), self._side(record.source)
        edge = record.quotation | {"alternatives": self._parallels(record)}
        if quoting is not record.quoting or source is not record.source:
            reworded = is_reworded(record.quoting, quoting) or is_reworded(record.source, source)
            edge |= {"alignment": None} if reworded else {}
        return record.model_copy(update={"quotation": edge, "quoting": quoting, "source": source})

    def _side(self, side: Properties) -> Properties:
        urn = side["document"]
        is_plain = not (side["lost"] or "former_text" in side or urn in self._names)
        if not urn or (self._has_same_text(urn) and is_plain and side["bounds"][-1] <= self.shelf.editions[urn].words):
            return side
        own = self._names.get(urn, urn)
        return self.relocation(own).moved(side | {"document": own}, self._revisions.get(urn))

    def _parallels(self, record: QuotationRecord) -> str | None:
        """Those whose text the store has, under the store's revisions."""
        parallels = [
            [urn, self.shelf.editions[urn].revision, *rest]
            for urn, revision, *rest in json.loads(record.quotation.get("alternatives") or "[]")
            if self._revisions.get(urn) == revision and urn not in self._names and self._has_same_text(urn)
        ]
        return json.dumps(parallels) if parallels else None

    def _same_text(self, urn: str) -> bool:
        if (own := self._names.get(urn, urn)) not in self.shelf.editions:
            return False
        self.shelf.fetch(self._store, [own])
        return text_digest(self.shelf.documents[own]) == self._archive.digests.get(urn)

    def _relocation(self, urn: str) -> Relocation:
        return Relocation(urn, self.shelf, self._archive.packed)


def _changes(merged: Merged) -> bool:
    def facts(quotation: Quotation) -> tuple[object, ...]:
        return quotation.id, quotation.version, quotation.origin, quotation.kind, quotation.rank

    return not merged.ours or merged.has_their_words or facts(merged.ours.quotation) != facts(merged.history.quotation)


def _counts(changed: Sequence[Merged]) -> Counter[str]:
    in_use = [each.history.quotation for each in changed if not each.history.quotation.retired]
    return Counter(
        quotations=len(changed),
        decisions=sum(len(each.history.decisions) - len(each.ours.decisions if each.ours else ()) for each in changed),
        joined=sum(bool(each.ours) for each in changed),
        disputed=sum(each.state is State.DISPUTED for each in in_use),
        lost=sum(each.lost for each in in_use),
    )


def _write(
    incoming: _Incoming,
    records: Mapping[History, QuotationRecord],
    batch: Sequence[Merged],
    transaction: ManagedTransaction,
) -> None:
    rows, moved, gone, changes = [], [], [], []
    for each in batch:
        new, stored = each.history.quotation, each.ours and each.ours.quotation
        if each.theirs and each.has_their_words:
            row = _renamed(records[each.theirs], new.id)
            if stored and stored.id == new.id:
                moved.append(row)
            else:
                rows.append(row)
                gone += [stored.id] if stored else []
                stored = new.model_copy(update={"version": 0, "retired": False})
        if stored and (each.ours or new.version):
            changes.append((stored, each.history))
    sides = [row[side] for row in (*rows, *moved) for side in _SIDES]
    incoming.shelf.lock(transaction, {side["document"] for side in sides} & incoming.shelf.editions.keys())
    _lock(transaction, [each.ours for each in batch if each.ours])
    delete(transaction, gone)
    insert(transaction, incoming.shelf, rows)
    incoming.shelf.move(transaction, (row[side] for row in moved for side in _SIDES))
    evidence = [{key: row["quotation"].get(key) for key in _EVIDENCE} for row in moved]
    transaction.run(cypher("quotations.update"), rows=evidence).consume()
    append(transaction, changes)
    for urn, named in groupby(sorted((side for side in sides if "former_text" in side), key=_document), _document):
        incoming.relocation(urn).keep_texts(transaction, named)


def _document(side: Properties) -> str:
    return str(side["document"])


def _renamed(record: QuotationRecord, quotation_id: str) -> dict[str, Properties]:
    return {
        "quotation": record.quotation | {"id": quotation_id, "flor_id": quotation_id},
        "quoting": record.quoting | {"flor_id": f"{quotation_id}:quoting"},
        "source": record.source | {"flor_id": f"{quotation_id}:source"},
    }


def _drop(absorbed: Sequence[History], transaction: ManagedTransaction) -> None:
    _lock(transaction, absorbed)
    delete(transaction, [each.quotation.id for each in absorbed])


def _lock(transaction: ManagedTransaction, histories: Sequence[History]) -> None:
    seen = {each.quotation.id: each.quotation.version for each in histories}
    if seen and dict(transaction.run(cypher("backup.lock_versions"), ids=sorted(seen)).value()[0]) != seen:
        raise ConflictError("Someone changed the quotations while the file was being merged. Run the command again.")
