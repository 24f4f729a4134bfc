"""Requests to GitHub or a mirror of it, which wait when its limit on requests says so."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from threading import Event

import requests
from requests.adapters import HTTPAdapter, Retry
from urllib3.exceptions import HTTPError, InvalidHeader

from florilegium.loaders.limits import MEBIBYTE
from florilegium.schema.errors import FlorilegiumError
from florilegium.schema.progress import Progress

_API, _FILES = "https://api.github.com", "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = (10, 60)
_RETRIES = Retry(
    total=3,
    connect=1,
    backoff_factor=0.5,
    status_forcelist=(502, 503, 504),
    respect_retry_after_header=False,
    raise_on_status=False,
)
_WAITS = 4
_LONGEST_WAIT_SECONDS = 300
_USUAL_WAIT_SECONDS = 60
"""What GitHub asks for when it names no time."""


class DownloadError(FlorilegiumError):
    """A publisher's server cannot be reached, or it sent something else than what was asked for."""


class NotOfferedError(DownloadError):
    """The server does not have it."""


def _seconds_to_wait(response: requests.Response) -> float | None:
    """None unless the request was refused only for now."""
    headers = response.headers
    if response.status_code not in (403, 429, 503):
        return None
    if "Retry-After" in headers:
        try:
            return _RETRIES.parse_retry_after(headers["Retry-After"])
        except InvalidHeader:
            return _USUAL_WAIT_SECONDS
    if headers.get("X-RateLimit-Remaining") == "0" and (reset := headers.get("X-RateLimit-Reset", "")).isdecimal():
        return max(0, int(reset) - time.time())
    return _USUAL_WAIT_SECONDS if response.status_code == 429 else None


class Server:
    """A mirror answers the paths of both GitHub's API and its server of raw files. It never gets `GITHUB_TOKEN`."""

    def __init__(self, mirror: str | None, token: str | None, progress: Progress) -> None:
        self.api, self.files = ((mirror or address).rstrip("/") for address in (_API, _FILES))
        self.stopped = Event()
        """Set it to end every wait."""
        self._progress = progress
        self._token = (token or ("" if mirror else os.environ.get("GITHUB_TOKEN", ""))).strip()
        if not (self._token.isascii() and self._token.isprintable()):
            raise DownloadError("the token has characters that no token has; copy it again")
        self._session = requests.Session()
        self._session.auth = self._authorised if self._token else None
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=_RETRIES))

    def close(self) -> None:
        self._session.close()

    def _authorised(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _answer(self, url: str) -> requests.Response:
        for waits_left in reversed(range(_WAITS + 1)):
            response = self._session.get(url, stream=True, timeout=_TIMEOUT_SECONDS)
            if (seconds := _seconds_to_wait(response)) is None:
                break
            response.close()
            if seconds > _LONGEST_WAIT_SECONDS or not waits_left:
                remedy = "" if self._token else ", or now with a token of yours in GITHUB_TOKEN"
                raise DownloadError(
                    f"{url} has had too many requests; fetch again in {max(1, ceil(seconds / 60))} min{remedy}. "
                    "What has been downloaded is kept"
                )
            self._progress(f"Waiting {ceil(seconds)} s, as the server asks", 0, None)
            if self.stopped.wait(seconds):
                break
        return response

    @contextmanager
    def opened(self, url: str) -> Iterator[requests.Response]:
        """The answer, whose body is yet to be read."""
        try:
            with self._answer(url) as response:
                if response.status_code == 401 and self._token:
                    raise DownloadError(f"{url} refused the token; renew it, or fetch without it")
                if not response.ok:
                    failure = NotOfferedError if response.status_code == 404 else DownloadError
                    raise failure(f"{url} answered {response.status_code} {response.reason}; try again later")
                yield response
        except (requests.RequestException, HTTPError) as error:
            raise DownloadError(f"{url} cannot be reached; check the network and fetch again") from error

    def get(self, url: str, limit: int) -> bytes:
        data = bytearray()
        with self.opened(url) as response:
            for chunk in response.iter_content(MEBIBYTE):
                data += chunk
                if len(data) > limit:
                    raise DownloadError(f"{url} is larger than expected; fetch again")
        return bytes(data)
