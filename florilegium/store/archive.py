"""Reading a backup, or a colleague's file. All of it is checked before any of it is used."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic_core import from_json

from florilegium.engine.quotations.history import History
from florilegium.schema.backup import BACKUP_FORMAT, Manifest, QuotationRecord
from florilegium.schema.document import Document, Edition, Metadata
from florilegium.schema.errors import InputError
from florilegium.schema.quotation import Decision
from florilegium.store.backup import MANIFEST, QUOTATIONS, text_digest, text_member
from florilegium.store.migration import upgraded
from florilegium.store.packing import unpack
from florilegium.store.quotations import SIDE, quotation_of

MEMBER_BYTES = 16 << 30
"""The most that one member may unpack to: some ten million quotations."""


class Archive:
    """A file that is known to be whole."""

    def __init__(self, path: Path, members: ZipFile) -> None:
        self._members = members
        if any(member.file_size > MEMBER_BYTES for member in members.infolist()):
            raise InputError(path, f"has a member of over {MEMBER_BYTES >> 30} GiB, which no backup has")
        fields = from_json(members.read(MANIFEST))
        if not 1 <= fields["format"] <= BACKUP_FORMAT:
            raise InputError(path, f"has backup format {fields['format']}, which is new; upgrade Florilegium")
        self.manifest = Manifest(**fields)
        held = {each.urn: text_digest(self.document(each)) for each in self.manifest.documents}
        self.digests = self.manifest.digests | held
        """By URN, of each text that the quotations point into."""
        for name in self.manifest.former_texts:
            unpack(members.read(text_member(name)), Metadata(urn=name, title=name, work_ids=()))
        self.quotations = len([history_of(record, {}).quotation.id for record in self.records()])

    def document(self, edition: Edition) -> Document:
        return unpack(self._members.read(text_member(edition.revision)), edition)

    def packed(self, revision: str) -> bytes | None:
        """The text of a revision, if the file has it."""
        name = text_member(revision)
        return self._members.read(name) if name in self._members.NameToInfo else None

    def records(self) -> Iterator[QuotationRecord]:
        """In the order of the quoting texts."""
        with self._members.open(QUOTATIONS) as lines:
            records = map(QuotationRecord.model_validate_json, lines)
            yield from map(upgraded, records) if self.manifest.format == 1 else records


@contextmanager
def opened_archive(path: Path) -> Iterator[Archive]:
    with _readable(path):
        members = ZipFile(path)
    with members:
        with _readable(path):
            archive = Archive(path, members)
        yield archive


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError) as error:
        cause = "is neither a backup nor work shared from Florilegium, or it is damaged; nothing was stored"
        raise InputError(path, cause) from error


def history_of(record: QuotationRecord, catalogue: dict[str, Edition]) -> History:
    quoting, source = (list(map(side.get, SIDE)) for side in (record.quoting, record.source))
    quotation = quotation_of((record.quotation, record.retired, quoting, source), catalogue)
    return History(quotation, tuple(Decision(**fields) for fields in record.decisions))
