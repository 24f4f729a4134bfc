"""Files of a public GitHub repository, each downloaded once, checked against its Git hash and kept in a cache."""

import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter, Retry

from florilegium.loaders.limits import FILE_BYTES, MEBIBYTE
from florilegium.schema.errors import FlorilegiumError
from florilegium.schema.progress import Progress
from florilegium.system.files import write_whole

_API, _FILES = "https://api.github.com", "https://raw.githubusercontent.com"
_SAFE_PATH = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)*", re.ASCII)
_CONNECTIONS = 6
_TIMEOUT_SECONDS = (10, 60)
_RETRIES = Retry(
    total=3,
    connect=1,
    backoff_factor=0.5,
    status_forcelist=(429, 502, 503, 504),
    respect_retry_after_header=False,
    raise_on_status=False,
)


class DownloadError(FlorilegiumError):
    """A publisher's server cannot be reached, or it sent something else than what was asked for."""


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


def _save(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        raise DownloadError(
            f"{path} cannot be written: {error.strerror}; free some space or choose another cache"
        ) from error


class Repository:
    """The newest state of a repository, or the cached one while its server is out of reach.

    A mirror answers the paths of both GitHub's API and its server of raw files.
    """

    def __init__(self, name: str, cache: Path, mirror: str | None = None) -> None:
        self._folder = cache / name
        self._raw = f"{(mirror or _FILES).rstrip('/')}/{name}/HEAD"
        self._session = requests.Session()
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=_RETRIES))
        self.offline: DownloadError | None = None
        """Why the cached listing is used, if it is."""
        listing = self._listing(f"{(mirror or _API).rstrip('/')}/repos/{name}/git/trees/HEAD?recursive=1")
        self.files = {
            entry.path: entry for entry in listing.tree if entry.type == "blob" and _SAFE_PATH.fullmatch(entry.path)
        }

    def close(self) -> None:
        self._session.close()

    def _listing(self, url: str) -> _Listing:
        cached = self._folder / ".listing.json"
        try:
            data = self._get(url, FILE_BYTES)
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

    def _get(self, url: str, limit: int) -> bytes:
        data = bytearray()
        try:
            with self._session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if not response.ok:
                    raise DownloadError(f"{url} answered {response.status_code} {response.reason}; try again later")
                for chunk in response.iter_content(MEBIBYTE):
                    data += chunk
                    if len(data) > limit:
                        raise DownloadError(f"{url} is larger than expected; fetch again")
        except requests.RequestException as error:
            raise DownloadError(f"{url} cannot be reached; check the network and fetch again") from error
        return bytes(data)

    def _file(self, path: str) -> Path:
        entry, target = self.files[path], self._folder / path
        if not target.is_file() or _git_hash(target.read_bytes()) != entry.sha:
            data = self._get(f"{self._raw}/{path}", min(entry.size, FILE_BYTES))
            if _git_hash(data) != entry.sha:
                raise DownloadError(f"{self._raw}/{path} is not the file that the repository lists; fetch again")
            _save(target, data)
        return target

    def download(self, paths: Sequence[str], progress: Progress) -> list[Path]:
        """Where each file is in the cache. What was downloaded before a failure stays there."""
        targets: list[Path] = []
        pool = ThreadPoolExecutor(_CONNECTIONS)
        try:
            for target in pool.map(self._file, paths):
                targets.append(target)
                progress("Downloading", len(targets), len(paths))
        finally:
            pool.shutdown(cancel_futures=True)
        return targets
