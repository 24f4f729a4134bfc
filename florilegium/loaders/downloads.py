"""Files of a public GitHub repository, each downloaded once, checked against its Git hash and kept in a cache."""

import hashlib
import re
import tarfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from florilegium.loaders.github import DownloadError, NotOfferedError, Server
from florilegium.loaders.limits import ARCHIVE_ALLOWANCE, FILE_BYTES
from florilegium.schema.progress import Progress
from florilegium.system.files import write_whole

_SAFE_PATH = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)*", re.ASCII)
_CONNECTIONS = 6
_COMPRESSION = 5
"""How many times smaller gzip makes TEI, roughly. GitHub does not tell the size of an archive."""
_FEW_REQUESTS = 60
"""As many as GitHub's API allows an hour without a token."""
_WORTH_THE_REQUESTS = 10
"""How many times the size of the wanted files an archive may be, if it spares more requests than that."""


class _Entry(BaseModel):
    path: str
    type: str
    sha: str
    size: int = 0


class _Listing(BaseModel):
    tree: list[_Entry]
    truncated: bool = False


def _git_hash(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()


def _megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{max(size / 1e6, 0.1):.1f} MB"


def _save(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        raise DownloadError(
            f"{path} cannot be written: {error.strerror}; free some space or choose another cache"
        ) from error


class Repository:
    """The newest state of a repository, or the cached one while its server is out of reach."""

    def __init__(self, name: str, cache: Path, server: Server) -> None:
        self._folder, self._server = cache / name, server
        self._raw, self._api = f"{server.files}/{name}/HEAD", f"{server.api}/repos/{name}"
        self.offline: DownloadError | None = None
        """Why the cached listing is used, if it is."""
        listing = self._listing(f"{self._api}/git/trees/HEAD?recursive=1")
        self._size = sum(entry.size for entry in listing.tree)
        self._members = len(listing.tree)
        self.files = {
            entry.path: entry for entry in listing.tree if entry.type == "blob" and _SAFE_PATH.fullmatch(entry.path)
        }

    def _listing(self, url: str) -> _Listing:
        cached = self._folder / ".listing.json"
        try:
            data = self._server.get(url, FILE_BYTES)
        except DownloadError as error:
            if not cached.is_file():
                raise
            self.offline, data = error, cached.read_bytes()
        try:
            listing = _Listing.model_validate_json(data)
        except ValidationError as error:
            raise DownloadError(f"{url} did not give a list of files; check the network or the mirror") from error
        if listing.truncated:
            raise DownloadError(f"{url} lists only part of the repository; download it and use 'load'")
        _save(cached, data)
        return listing

    def _is_cached(self, path: str) -> bool:
        target = self._folder / path
        return target.is_file() and _git_hash(target.read_bytes()) == self.files[path].sha

    def _file(self, path: str) -> None:
        entry = self.files[path]
        data = self._server.get(f"{self._raw}/{path}", min(entry.size, FILE_BYTES))
        if _git_hash(data) != entry.sha:
            raise DownloadError(f"{self._raw}/{path} is not the file that the repository lists; fetch again")
        _save(self._folder / path, data)

    def _from_archive(self, paths: Collection[str]) -> Iterator[str]:
        """Keep each of these files as it comes in, and give its path. The archive itself is never stored."""
        url, room, left = f"{self._api}/tarball/HEAD", 2 * self._size + ARCHIVE_ALLOWANCE, set(paths)
        with self._server.opened(url) as response:
            response.raw.decode_content = True
            with tarfile.open(fileobj=response.raw, mode="r|*") as archive:
                for count, member in enumerate(archive):
                    if (room := room - member.size) < 0 or count > 2 * self._members + 1:
                        raise DownloadError(f"{url} is larger than expected; fetch again")
                    path = member.name.partition("/")[2]
                    is_wanted = path in left and member.isfile() and member.size == self.files[path].size <= FILE_BYTES
                    stream = archive.extractfile(member) if is_wanted else None
                    if stream and _git_hash(data := stream.read()) == self.files[path].sha:
                        _save(self._folder / path, data)
                        left.remove(path)
                        yield path
                        if not left:
                            return

    def _take_archive(self, missing: Sequence[str], progress: Progress) -> list[str]:
        """Give the files that are still missing. Git may have changed the line endings of some in the archive."""
        left = dict.fromkeys(missing)
        step = f"Downloading {len(missing):,} files in one archive of about {_megabytes(self._size / _COMPRESSION)}"
        progress(step, 0, len(missing))
        try:
            with suppress(NotOfferedError):
                for done, path in enumerate(self._from_archive(missing), 1):
                    del left[path]
                    progress(step, done, len(missing))
        except (tarfile.TarError, EOFError, zlib.error) as error:
            raise DownloadError(f"the archive of {self._api} broke off; fetch again, and it goes on") from error
        return list(left)

    def _take_singly(self, missing: Sequence[str], progress: Progress) -> None:
        size = _megabytes(sum(self.files[path].size for path in missing))
        step = f"Downloading {len(missing):,} file{'s' * (len(missing) > 1)}, {size}"
        progress(step, 0, len(missing))
        pool = ThreadPoolExecutor(_CONNECTIONS)
        try:
            for done, _ in enumerate(pool.map(self._file, missing), 1):
                progress(step, done, len(missing))
        except BaseException:
            self._server.stopped.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def download(self, paths: Sequence[str], progress: Progress) -> list[Path]:
        """Where each file is in the cache. What was downloaded before a failure stays there."""
        missing = [path for path in dict.fromkeys(paths) if not self._is_cached(path)]
        worth = _WORTH_THE_REQUESTS if len(missing) > _FEW_REQUESTS else 1
        if missing[1:] and self._size / _COMPRESSION <= worth * sum(self.files[path].size for path in missing):
            missing = self._take_archive(missing, progress)
        if missing:
            self._take_singly(missing, progress)
        return [self._folder / path for path in paths]
