"""Running the reading room on this machine's loopback address."""

import logging
import secrets
import socket
from contextlib import suppress
from typing import Self

from waitress.server import create_server

from florilegium.schema.errors import RefusedError
from florilegium.store.connection import Store
from florilegium.web.app import LARGEST_UPLOAD, create_app

USUAL_PORT = 7480
"""Taken if it is free, so that a bookmark outlasts a restart."""


class ReadingRoom:
    """A server that listens from the moment it is made, and answers while `run` lasts."""

    def __init__(self, store: Store, port: int | None = None, by: str | None = None) -> None:
        listener, key = _listening(port), secrets.token_urlsafe(24)
        port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/?key={key}"
        # It would warn whenever two requests come at once.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            create_app(store, key, port, by), sockets=[listener], threads=6, max_request_body_size=LARGEST_UPLOAD
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.close()

    def run(self) -> None:
        """Until Ctrl-C."""
        self._server.run()


def _listening(port: int | None) -> socket.socket:
    for each in (USUAL_PORT, 0) if port is None else (port,):
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", each))
    raise RefusedError(f"Port {port} is in use or not allowed. Name another, or leave out --port.")
