"""Putting a backup into a store. It only adds: where the store is newer, the store's version stands."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from neo4j import ManagedTransaction
from pydantic_core import from_json

from florilegium.engine.quotations.duplicates import Stored
from florilegium.queries import cypher
from florilegium.schema.backup import BACKUP_FORMAT, Contents, Manifest, Properties, QuotationRecord
from florilegium.schema.errors import ConflictError, InputError
from florilegium.schema.passage import Passage
from florilegium.schema.progress import Progress
from florilegium.schema.quotation import Decision
from florilegium.store import backup, catalogue, decisions, lexicon
from florilegium.store.connection import Store
from florilegium.store.fragments import Shelf, reanchor, spans_of
from florilegium.store.library import editions
from florilegium.store.packing import unpack
from florilegium.store.quotations import locked, quotations_in
from florilegium.store.writer import Writer
from florilegium.system.batches import batches

MEMBER_BYTES = 16 << 30
"""The most that one member of a backup may unpack to: some ten million quotations."""


def read_backup(store: Store, path: Path, progress: Progress) -> Contents:
    """Restore a backup. All of it is read and compared with the store before anything is written."""
    with _readable(path):
        archive = ZipFile(path)
    with archive:
        with _readable(path):
            manifest = _manifest(path, archive)
            wanted = _missing_records(store, archive)
        documents, revisions = _restore_documents(store, archive, manifest, progress)
        shelf, done, steps = Shelf(editions(store)), 0, 0
        for batch in batches((each for each in _records(archive) if each.id in wanted), backup.RECORDS_A_BATCH):
            progress("Restoring quotations", done, len(wanted))
            urns = {side["document"] for each in batch for side in (each.quoting, each.source)} & shelf.editions.keys()
            shelf.fetch(store, urns)
            steps += store.transaction(partial(_restore_quotations, shelf, urns, revisions, batch, wanted))
            done += len(batch)
        _drop_duplicates(store, shelf, {record.id for record in _records(archive)})
    _restore_lexicon(store, manifest)
    return Contents(documents=documents, quotations=done, decisions=steps)


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(path, "is not a Florilegium backup, or is damaged; nothing was restored") from error


def _manifest(path: Path, archive: ZipFile) -> Manifest:
    if any(member.file_size > MEMBER_BYTES for member in archive.infolist()):
        raise InputError(path, f"has a member of over {MEMBER_BYTES >> 30} GiB, which no backup has")
    fields = from_json(archive.read(backup.MANIFEST))
    if fields["format"] != BACKUP_FORMAT:
        raise InputError(path, f"has backup format {fields['format']}, not {BACKUP_FORMAT}; upgrade Florilegium")
    manifest = Manifest(**fields)
    for edition in manifest.documents:
        unpack(archive.read(backup.text_member(edition)), edition)
    return manifest


def _records(archive: ZipFile) -> Iterator[QuotationRecord]:
    with archive.open(backup.QUOTATIONS) as lines:
        yield from map(QuotationRecord.model_validate_json, lines)


def _missing_records(store: Store, archive: ZipFile) -> dict[str, int | None]:
    """The quotations that the store lacks or has an earlier version of, each with that version."""
    versions = backup.versions(store)
    histories: dict[str, list[Decision]] = defaultdict(list)
    for decision in decisions.history(store, (id for id, version in versions.items() if version)):
        histories[decision.quotation].append(decision)
    wanted, disputed = {}, []
    for record in _records(archive):
        if any(ours != theirs for ours, theirs in zip(histories[record.id], record.decisions, strict=False)):
            disputed.append(record.id)
        elif versions.get(record.id, -1) < len(record.decisions):
            wanted[record.id] = versions.get(record.id)
    if disputed:
        raise ConflictError(
            f"The store and the backup have different decisions on {', '.join(disputed[:5])} ({len(disputed)} in all), "
            "so nothing was restored. Restore it into another store, such as a new FLORILEGIUM_HOME."
        )
    return wanted


def _restore_documents(
    store: Store, archive: ZipFile, manifest: Manifest, progress: Progress
) -> tuple[int, dict[str, str]]:
    """Count the documents added. Also give, by URN, the backup's revision of each whose text the store now has."""
    catalogue.restore_works(store, manifest.works)
    present, writer = {edition.urn: edition for edition in editions(store)}, Writer(store)
    revisions = {}
    for done, edition in enumerate(manifest.documents):
        progress("Restoring texts", done, len(manifest.documents))
        packed, old = archive.read(backup.text_member(edition)), present.get(edition.urn)
        if old is None:
            origin = catalogue.Provenance(**edition.model_dump(include=set(catalogue.Provenance.model_fields)))
            writer.write(unpack(packed, edition), origin)
        for collection in set(edition.collections) - set((old or edition).collections):
            catalogue.tag(store, [edition.urn], collection)
        if old is None or backup.packed_text(store, old) == packed:
            revisions[edition.urn] = edition.revision
    current = backup.corrections(store)
    for urn, corrections in manifest.corrections.items():
        if missing := {name: value for name, value in corrections.items() if name not in current.get(urn, {})}:
            catalogue.correct(store, [urn], missing)
    return sum(edition.urn not in present for edition in manifest.documents), revisions


def _restore_quotations(
    shelf: Shelf,
    urns: set[str],
    revisions: dict[str, str],
    records: Sequence[QuotationRecord],
    versions: dict[str, int | None],
    transaction: ManagedTransaction,
) -> int:
    """Write records whole, and count the decisions that are new."""
    shelf.lock(transaction, urns)
    behind = {each.id: each.version for each in locked(transaction, (record.id for record in records), {})}
    if any(behind.get(record.id) != versions[record.id] for record in records):
        raise ConflictError("Quotations changed while the backup was being restored. Restore it again.")
    transaction.run(cypher("backup.drop_earlier"), ids=list(behind)).consume()
    rows = [
        {
            "quotation": record.quotation | {"alternatives": _alternatives(record, shelf, revisions)},
            "quoting": record.quoting,
            "source": record.source,
        }
        for record in records
    ]
    elements = transaction.run(cypher("quotations.create"), rows=rows).single(strict=True)["elements"]
    decisions.append(transaction, (decision for record in records for decision in record.decisions))
    same_text, other_text = [], defaultdict[str, list[Properties]](list)
    for record, pair in zip(records, elements, strict=True):
        for side, element in zip((record.quoting, record.source), pair, strict=True):
            if side["document"] in revisions and not side["lost"]:
                same_text.append((element, Passage(document=side["document"], spans=spans_of(side["bounds"]))))
            elif side["document"] in urns:
                other_text[side["document"]].append(side)
    shelf.attach(transaction, same_text)
    for urn, fragments in other_text.items():
        reanchor(transaction, shelf.editions[urn], shelf.documents[urn], fragments)
    return sum(len(record.decisions) - behind.get(record.id, 0) for record in records)


def _alternatives(record: QuotationRecord, shelf: Shelf, revisions: dict[str, str]) -> str | None:
    """The parallels whose text the store has, under the store's revisions."""
    parallels = [
        [urn, shelf.editions[urn].revision, *rest]
        for urn, revision, *rest in json.loads(record.quotation.get("alternatives", "[]"))
        if revisions.get(urn) == revision
    ]
    return json.dumps(parallels) if parallels else None


def _drop_duplicates(store: Store, shelf: Shelf, restored: set[str]) -> None:
    """Withdraw what the store had detected or imported anew, and no one has decided on, if the backup has it too."""
    if not any(id not in restored and version == 0 for id, version in backup.versions(store).items()):
        return

    def drop(ids: list[str], transaction: ManagedTransaction) -> None:
        still = [each.id for each in locked(transaction, ids, {}) if not each.reviewed]
        transaction.run(cypher("quotations.delete"), ids=still).consume()

    for urn in shelf.editions:
        quotations = quotations_in(store, [urn])
        ours = [each for each in quotations if each.id not in restored and not (each.reviewed or each.lost)]
        shelf.fetch(store, (each.source.document for each in ours))
        theirs = Stored([each for each in quotations if each.id in restored], shelf.verses)
        # A known reference does not give way to a mere suggestion.
        twins = [
            each.id for each in ours if any(each.untouched or not old.untouched for old in theirs.same_as(each.find))
        ]
        if twins:
            store.transaction(partial(drop, twins))


def _restore_lexicon(store: Store, manifest: Manifest) -> None:
    corrected = {correction.form for correction in lexicon.lexicon(store).corrections}
    for nonquote in manifest.lexicon.nonquotes:
        lexicon.add_nonquote(store, nonquote)
    for correction in manifest.lexicon.corrections:
        if correction.form not in corrected:
            lexicon.correct_lemma(store, correction)
