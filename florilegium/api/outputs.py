"""The one guard before every file that Florilegium writes for a user.

A file's digest is noted in the home folder when it is written. If it still has that digest, no one has worked in it.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from florilegium.schema.errors import InputError
from florilegium.store.backup import is_backup
from florilegium.store.connection import Store
from florilegium.store.library import editions
from florilegium.system.files import home_folder, replacing, write_whole

Output = str | Path | BinaryIO
"""A file's name, or an open binary stream."""


@dataclass(frozen=True)
class OutputFile:
    """A file that may be written. Make it before a long job: one that may not be written is refused at once.

    An existing file is replaced only if Florilegium wrote it and it holds no one's work, or with `force`. A backup
    and the file of an edition in the `store` are never replaced.
    """

    path: str | Path
    store: Store | None
    force: bool = False
    is_spent: Callable[[Path], bool] | None = None
    """Tells of a sheet whether all the work in it is in the store."""

    def __post_init__(self) -> None:
        self._check()

    @classmethod
    def of(cls, output: "str | Path | OutputFile") -> "OutputFile":
        return output if isinstance(output, OutputFile) else cls(output, None)

    @property
    def suffix(self) -> str:
        return Path(self.path).suffix.lower()

    @contextmanager
    def opened(self, *, holds_work: bool = False) -> Iterator[BinaryIO]:
        """Give a draft to write, which takes the file's place if the block ends well.

        A file that `holds_work`, such as a sheet of verdicts, is not noted as one that any command may replace.
        """
        with replacing(self.path) as draft:
            with draft.open("wb") as file:
                yield file
            digest = _digest(draft)
            # She may have saved the file in Excel while the job ran.
            self._check()
        write_whole(self._note, b"" if holds_work else digest)

    @property
    def _file(self) -> Path:
        return Path(self.path).expanduser().resolve()

    @property
    def _note(self) -> Path:
        return home_folder() / "outputs" / hashlib.sha256(bytes(self._file)).hexdigest()

    def _check(self) -> None:
        if not (file := self._file).exists():
            return
        if not file.is_file():
            raise InputError(self.path, "is not a file; name the file to write")
        if is_backup(file):
            raise InputError(self.path, "is a backup, which is never overwritten; name another file")
        if self.store and _holds_an_edition(self.store, file):
            raise InputError(self.path, "is an edition's own file, which is never overwritten; name another file")
        untouched = self._note.is_file() and self._note.read_bytes() == _digest(file)
        if not (self.force or untouched or (self.is_spent and self.is_spent(file))):
            remedy = "import it first, name another file" if self.is_spent else "name another file"
            raise InputError(self.path, f"exists and may hold someone's work; {remedy}, or replace it with --force")


@contextmanager
def opened(
    store: Store,
    output: Output,
    force: bool,
    *,
    is_spent: Callable[[Path], bool] | None = None,
    holds_work: bool = False,
) -> Iterator[BinaryIO]:
    """A stream as it is, and a named file through the guard."""
    if isinstance(output, str | Path):
        with OutputFile(output, store, force, is_spent).opened(holds_work=holds_work) as file:
            yield file
    else:
        yield output


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _holds_an_edition(store: Store, file: Path) -> bool:
    """An edition from an archive is named by the archive's path and its own."""
    loaded = {path for edition in editions(store) for path in (Path(edition.file), *Path(edition.file).parents)}
    return any(path.is_file() and path.samefile(file) for path in loaded)
