"""Writing a backup: a zip of JSON and packed texts, which depends on no version of Neo4j."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from florilegium.queries import cypher
from florilegium.schema.backup import BACKUP_FORMAT, Contents, Manifest, Properties, QuotationRecord
from florilegium.schema.document import Edition
from florilegium.schema.errors import ConflictError
from florilegium.schema.progress import Progress
from florilegium.store.connection import Store
from florilegium.store.decisions import history
from florilegium.store.lexicon import lexicon
from florilegium.store.library import changed_meanwhile, editions
from florilegium.system.batches import batches

MANIFEST, QUOTATIONS = "manifest.json", "quotations.jsonl"
RECORDS_A_BATCH = 5_000


def text_member(edition: Edition) -> str:
    return f"texts/{edition.revision}.packed"


def is_backup(path: Path) -> bool:
    with suppress(BadZipFile), ZipFile(path) as archive:
        return {MANIFEST, QUOTATIONS} <= set(archive.namelist())
    return False


def write_backup(store: Store, path: Path, progress: Progress) -> Contents:
    stored = editions(store)
    works = (row["work"] for row in store.read(cypher("backup.works")))
    manifest = Manifest(
        format=BACKUP_FORMAT,
        created=datetime.now(UTC),
        documents=stored,
        corrections=corrections(store),
        works=tuple(work for work in works if work["aliases"] or "default_edition" in work),
        lexicon=lexicon(store),
    )
    quotations = decisions = 0
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
        for done, edition in enumerate(stored):
            progress("Copying texts", done, len(stored))
            archive.writestr(text_member(edition), packed_text(store, edition))
        with archive.open(QUOTATIONS, "w", force_zip64=True) as lines:
            for record in _records(store, progress):
                lines.write(record.model_dump_json().encode() + b"\n")
                quotations, decisions = quotations + 1, decisions + len(record.decisions)
    # Quotations are offsets into texts, so the two must be of one moment.
    if editions(store) is not stored:
        raise ConflictError("Documents changed while the backup was being made. Make it again.")
    return Contents(documents=len(stored), quotations=quotations, decisions=decisions)


def packed_text(store: Store, edition: Edition) -> bytes:
    for row in store.read(cypher("library.packed"), revisions=[edition.revision]):
        return bytes(row["packed"])
    raise changed_meanwhile(edition.urn)


def corrections(store: Store) -> dict[str, Properties]:
    return {row["urn"]: json.loads(row["corrections"]) for row in store.read(cypher("backup.corrections"))}


def versions(store: Store) -> dict[str, int]:
    """The version of every quotation, in the order of the quoting texts."""
    return dict(store.read(cypher("backup.versions"))[0]["versions"])


def _records(store: Store, progress: Progress) -> Iterator[QuotationRecord]:
    ids = list(versions(store))
    for number, batch in enumerate(batches(ids, RECORDS_A_BATCH)):
        progress("Copying quotations", number * RECORDS_A_BATCH, len(ids))
        rows = store.read(cypher("backup.quotations"), ids=batch)
        steps = defaultdict(list)
        for decision in history(store, (row["quotation"]["id"] for row in rows if row["quotation"]["version"])):
            steps[decision.quotation].append(decision)
        for row in rows:
            # A decision taken since the quotation was read belongs to the next backup.
            known = steps[row["quotation"]["id"]][: row["quotation"]["version"]]
            yield QuotationRecord(**row.data(), decisions=tuple(known))
