"""ZIP and tar archives, read one member at a time. Nothing is written to disk."""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from florilegium.loaders.limits import ARCHIVE_ALLOWANCE, ARCHIVE_EXPANSION, ARCHIVE_MEMBERS, FILE_BYTES, MEBIBYTE
from florilegium.schema.errors import InputError

_ARCHIVE_NAME = re.compile(r"(.+)\.(?:zip|tar|tgz|tar\.(?:gz|bz2|xz))", re.IGNORECASE)
# zipfile reports a password or an unknown compression as a RuntimeError.
_DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)

_Entry = tuple[str, int, Callable[[], IO[bytes] | None] | None]
"""A member's name, its size, and how to open it if it is a plain file."""


def archive_stem(path: Path) -> str | None:
    """The name without its endings, if it is that of an archive."""
    named = _ARCHIVE_NAME.fullmatch(path.name)
    return named[1] if named else None


def unpacked_limit(packed_bytes: int) -> int:
    return ARCHIVE_ALLOWANCE + ARCHIVE_EXPANSION * packed_bytes


def check_package(name: str, data: bytes, remedy: str) -> None:
    """Refuse a workbook or a Word file that would unpack to more than such files do."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        size = sum(part.file_size for part in package.infolist())
    if size > min(4 * FILE_BYTES, unpacked_limit(len(data))):
        raise InputError(name, f"unpacks to far more than a file of its size does; {remedy}")


def _zip_entries(path: Path) -> Iterator[_Entry]:
    with zipfile.ZipFile(path) as archive:
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            yield member.filename, member.file_size, None if member.is_dir() else partial(archive.open, member)


def _tar_entries(path: Path) -> Iterator[_Entry]:
    with tarfile.open(path) as archive:
        for member in archive:
            yield member.name, member.size, partial(archive.extractfile, member) if member.isfile() else None


def members(path: Path, wanted: Callable[[PurePosixPath], bool]) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The name and bytes of each wanted file. Links are not followed."""
    entries = _zip_entries if path.suffix.lower() == ".zip" else _tar_entries
    try:
        room = unpacked_limit(path.stat().st_size)
        for count, (name, size, opened) in enumerate(entries(path), 1):
            if count > ARCHIVE_MEMBERS:
                raise InputError(path, f"has more than {ARCHIVE_MEMBERS:,} members; unpack it and load the folder")
            if (room := room - size) < 0:
                raise InputError(path, f"unpacks to over {ARCHIVE_EXPANSION} times its size; unpack it if you trust it")
            member = PurePosixPath(name.replace("\\", "/"))
            if opened and wanted(member):
                if size > FILE_BYTES:
                    raise InputError(path, f"{name} is larger than {FILE_BYTES // MEBIBYTE} MiB; split it")
                if stream := opened():
                    yield member, stream.read(size)
    except FileNotFoundError as error:
        raise InputError(path, "no such file or folder; check the path") from error
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise InputError(path, f"cannot be unpacked ({cause}); download or pack it again") from error
