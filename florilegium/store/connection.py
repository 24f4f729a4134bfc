"""The connection to Neo4j."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, LiteralString, Self, TypeVar

import neo4j
from neo4j import ManagedTransaction, Record

from florilegium.queries import cypher, statements
from florilegium.schema.document import Document, Edition
from florilegium.schema.errors import StoreError
from florilegium.schema.progress import Progress, silent
from florilegium.schema.reference import CitationStyle
from florilegium.schema.settings import OwnStyle
from florilegium.store.address import Address
from florilegium.store.failures import ServerBrokenError, explained
from florilegium.store.server.process import ManagedServer
from florilegium.text.house_styles import style_named

FORMAT = 2
"""The version of the graph's layout."""

_Result = TypeVar("_Result")


class Store:
    """An open Florilegium graph. It may be shared between threads; close it, or use it in a `with` block."""

    def __init__(self, address: Address, progress: Progress = silent) -> None:
        self.address = address
        self.style: CitationStyle | OwnStyle | None = None
        """The citation style of this connection alone, in place of the store's."""
        self.cached_catalogue: tuple[str, tuple[Edition, ...]] = ("", ())
        self.cached_documents: dict[str, tuple[Edition, Document]] = {}
        with explained(self.address):
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=3,
                connection_acquisition_timeout=3.5,
                # Long enough for a cluster to elect a leader. A single server that is gone stays gone.
                max_transaction_retry_time=15 if address.uri.startswith("neo4j") else 3,
                initial_retry_delay=0.1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        try:
            self._check_format(progress)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.driver.close()

    def read(self, statement: LiteralString, /, **parameters: Any) -> list[Record]:
        """Run one statement that changes nothing."""
        with self._session() as session:
            return session.execute_read(lambda transaction: list(transaction.run(statement, parameters)))

    def write(self, statement: LiteralString, /, **parameters: Any) -> list[Record]:
        """Run one statement in a transaction of its own."""
        return self.transaction(lambda transaction: list(transaction.run(statement, parameters)))

    def transaction(self, work: Callable[[ManagedTransaction], _Result]) -> _Result:
        """Do the work whole or not at all. After a deadlock or a change of leader it is run again from the start."""
        with self._session() as session:
            return session.execute_write(work)

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        # Shared bookmarks let a read on any member of a cluster see this store's earlier writes.
        bookmarks = self.driver.execute_query_bookmark_manager
        with (
            explained(self.address),
            self.driver.session(database=self.address.database, bookmark_manager=bookmarks, fetch_size=-1) as session,
        ):
            yield session

    def stored_format(self) -> tuple[int, bool] | None:
        """The format of the graph, and whether a migration to it is unfinished. None for a database that is new."""
        # Not a managed transaction, which would go on retrying a server that is not there.
        with self._session() as session:
            found = session.run(cypher("store.format")).single()
        return (found["format"], found["migrating"]) if found else None

    def _check_format(self, progress: Progress) -> None:
        if (found := self.stored_format()) is None:
            self.set_up()
        elif found[0] > FORMAT:
            raise StoreError(
                f"The store at {self.address.uri} has format {found[0]}, and this Florilegium reads format "
                f"{FORMAT}. Upgrade Florilegium."
            )
        elif found != (FORMAT, False):
            # Imported here, because it needs the whole store package and runs once in a store's life.
            from florilegium.store.migration import migrate

            migrate(self, progress)

    def set_up(self) -> None:
        """Make the constraints, the indexes and the marks that the store lacks."""

        def constrain(transaction: ManagedTransaction) -> None:
            for statement in statements("constraints").values():
                transaction.run(statement).consume()

        try:
            self.transaction(constrain)
        except StoreError:
            # Two first connections can race to make the same constraints. The loser then finds them made.
            self.transaction(constrain)
        self.read(cypher("store.await_indexes"))
        self.write(cypher("store.mark"), format=FORMAT)


def connect(
    where: str | Path | Address | None = None,
    *,
    style: CitationStyle | OwnStyle | str | Path | None = None,
    progress: Progress = silent,
) -> Store:
    """Open a store.

    `where` is a server's address, or the home folder of a managed server, which is started if need be. Without it,
    `NEO4J_URI` decides, and then `FLORILEGIUM_HOME`. `style` is a house style's name or file, in place of the store's.
    """
    chosen = style_named(style) if style else None
    store = _open(where, progress)
    store.style = chosen
    return store


def _open(where: str | Path | Address | None, progress: Progress) -> Store:
    if isinstance(where, Address):
        return Store(where, progress)
    if isinstance(where, Path) or (where and "://" not in where):
        return _open_managed(ManagedServer(where), progress)
    address, server = Address.from_environment(where), ManagedServer()
    return Store(address, progress) if address and not server.serves(address) else _open_managed(server, progress)


def _open_managed(server: ManagedServer, progress: Progress) -> Store:
    try:
        return Store(server.start(progress), progress)
    except ServerBrokenError:
        # After a failed write, as on a full disk, Neo4j refuses all work until it has recovered at a restart.
        server.stop(patience=3)
        return Store(server.start(progress), progress)
