"""Runs the files of cypher/ on one database, and turns the driver's failures into messages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import neo4j
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DatabaseError,
    DatabaseUnavailable,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from glofin_graph.errors import StoreError
from glofin_graph.files import bundled
from glofin_graph.store.address import Address

RETRY_SECONDS = 60  # a cluster takes up to half a minute to choose a new leader
MANAGED_RETRY_SECONDS = 3  # nothing takes the place of the managed server

Row = dict[str, Any]
Statement = tuple[str, Mapping[str, Any]]
"""A query's name, such as "kb/read_entities", and its parameters."""


@cache
def cypher(name: str) -> str:
    return (bundled("cypher") / f"{name}.cypher").read_text(encoding="utf-8")


def queries_like(pattern: str) -> list[str]:
    """The names of the queries that fit a glob pattern, in order."""
    root = bundled("cypher")
    return sorted(path.relative_to(root).with_suffix("").as_posix() for path in root.glob(f"{pattern}.cypher"))


class Connection:
    def __init__(self, address: Address) -> None:
        self.address, self._failed, self._answering = address, False, True
        with self._explained():
            try:
                if "://" not in address.uri:  # the driver would take it for localhost
                    raise ValueError
                self._driver = _driver(address)
                # Each session waits for what the earlier ones wrote, which matters on a cluster.
                self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
                self.server = self._driver.get_server_info().agent
            except ConfigurationError, ValueError:
                raise StoreError(
                    f"{address} is not a usable Neo4j address. Write it like bolt://host:7687, and put the login in "
                    f"{address.variables}_USERNAME and {address.variables}_PASSWORD."
                ) from None

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.read_each(name, dict, **parameters)

    def read_each[Item](self, name: str, convert: Callable[[Row], Item], /, **parameters: Any) -> list[Item]:
        """Convert each row as it arrives, while the server works on the next."""

        def work(transaction: neo4j.ManagedTransaction) -> list[Item]:
            return [*map(convert, _rows(transaction.run(cypher(name), parameters)))]

        with self.session() as session:
            return session.execute_read(work)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.write_together([(name, parameters)])

    def write_together(self, statements: Sequence[Statement]) -> list[Row]:
        """Run statements in one transaction, and return the rows of the last."""

        @neo4j.unit_of_work(metadata={"glofin": "write"})
        def work(transaction: neo4j.ManagedTransaction) -> list[Row]:
            return [[*_rows(transaction.run(cypher(name), dict(given)))] for name, given in statements][-1]

        with self.session() as session:
            return session.execute_write(work)

    def write_in_steps(self, name: str, /, **parameters: Any) -> None:
        """Run a statement that commits for itself, with CALL … IN TRANSACTIONS."""
        with self.session() as session:
            session.run(cypher(name), parameters).consume()

    @contextmanager
    def session(self, *, read_only: bool = False) -> Iterator[neo4j.Session]:
        mode = neo4j.READ_ACCESS if read_only else neo4j.WRITE_ACCESS
        # Once the server has been waited for in vain, clearing up does not wait for it again.
        patience = (MANAGED_RETRY_SECONDS if self.address.managed else RETRY_SECONDS) * self._answering
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=mode,
                bookmark_manager=self._bookmarks,
                max_transaction_retry_time=patience,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            self._answering = not (_is_fatal(error) or isinstance(error, ServiceUnavailable | SessionExpired))
            raise StoreError(self._explain(error)) from error
        self._answering = True

    def _explain(self, error: Neo4jError | DriverError) -> str:
        address, variables, server = self.address, self.address.variables, self.address.managed
        if server and _is_fatal(error):
            self._failed = server.kill_if_failed() or self._failed
        if server and self._failed:  # every later error follows from this one
            return (
                f"Neo4j could not write to {server.folder}, most likely because the disk is full. Nothing stored is "
                "lost. Make room, and run the command again. If there is room, see logs/debug.log there."
            )
        if isinstance(error, AuthError):
            return f"Neo4j at {address} refused the login. Check {variables}_USERNAME and {variables}_PASSWORD."
        if isinstance(error, ServiceUnavailable | SessionExpired):
            return (
                f"Neo4j at {address} does not answer. Nothing stored is lost. Run the command again; "
                f"if the server is your own, check that it runs and that {variables}_URI is right."
            )
        if server and isinstance(error, Neo4jError) and "OutOfMemory" in (error.code or ""):
            return (
                "Neo4j needs more memory for this. Nothing stored is lost. Run `glofin db stop`, set GLOFIN_NEO4J_HEAP "
                "to more than it had (3g by default), and run the command again."
            )
        if isinstance(error, Neo4jError):
            return f"Neo4j at {address} says: {error.message}"
        return f"The connection to Neo4j at {address} failed: {error}"


def has_failed(address: Address) -> bool:
    """Whether the server answers, but its database does not."""
    try:
        with _driver(address) as driver, driver.session() as session:
            session.run(cypher("catalog/ping")).consume()
    except (Neo4jError, DriverError) as error:
        return _is_fatal(error)
    return False


def _is_fatal(error: Neo4jError | DriverError) -> bool:
    """A server that is only busy, or short of memory, gives other errors."""
    return isinstance(error, DatabaseError | DatabaseUnavailable)


def _driver(address: Address) -> neo4j.Driver:
    return neo4j.GraphDatabase.driver(
        address.uri,
        auth=(address.username, address.password) if address.password else None,
        telemetry_disabled=True,
        notifications_min_severity="OFF",
        connection_timeout=10,
        initial_retry_delay=0.1,  # most retries are of a batch that met another's lock
    )


def _rows(result: Iterable[neo4j.Record]) -> Iterator[Row]:
    # Record.data() would walk through every collected list.
    return (dict(zip(record.keys(), record, strict=True)) for record in result)
