"""The store's catalogue, which makes every change all-or-nothing.

Whatever is stored (a KB, a pool, the matches of one KB and pool, ...) belongs to a numbered record, and its nodes or
edges carry that number as `load` or `run`. A writer stages a new record in many transactions, publishes it in one, and
sweeps away what that retired. Readers look only at current records. What a killed writer left, the next command sweeps.
"""

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from glofin_graph.errors import GlofinError, StoreError, UsageError
from glofin_graph.progress import log, step
from glofin_graph.store.connection import Connection, Statement, cypher, queries_like

NOUNS = {"kb": "KB", "glosses": "pool"}


@dataclass(frozen=True)
class Record:
    """One current record exists for each kind and name. It is retired with any record that it `needs`."""

    id: int
    kind: str
    name: str
    needs: Sequence[int]
    details: Mapping[str, Any]

    def __str__(self) -> str:
        return f"the {NOUNS.get(self.kind, f'{self.kind} of')} {self.name}"


@dataclass
class Draft:
    """A record being staged. `details` (JSON), `attachment` and `statements` take effect when it is published."""

    id: int
    details: dict[str, Any] = field(default_factory=dict)
    attachment: bytes | None = None
    statements: list[Statement] = field(default_factory=list)
    outdated: list[Record] = field(default_factory=list)
    """Once published: the records that were derived from the one that this replaced."""


class Store:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._thread_lock = threading.RLock()
        self._check_lock: Callable[[], object] | None = None
        self._sweep_if_abandoned(patience=0)

    def close(self) -> None:
        # A writer that was killed a moment ago may have seemed alive when this command began.
        with suppress(StoreError):
            self._sweep_if_abandoned(patience=0.5)
        self.connection.close()

    def records(self, kind: str | None = None) -> list[Record]:
        rows = self.connection.read("catalog/records", kind=kind)
        return [Record(**row | {"details": json.loads(row["details"])}) for row in rows]

    def find(self, kind: str, name: str) -> Record | None:
        return next((record for record in self.records(kind) if record.name == name), None)

    def require(self, kind: str, name: str) -> Record:
        """The KB or pool of that name."""
        if record := self.find(kind, name):
            return record
        loaded = ", ".join(record.name for record in self.records(kind))
        advice = f"Loaded: {loaded}." if loaded else f"Load one with `glofin load {kind} NAME PATH`."
        raise UsageError(f"There is no {NOUNS[kind]} named {name!r}. {advice}")

    def attachment(self, record: Record) -> bytes | None:
        return next((row["attachment"] for row in self.connection.read("catalog/attachment", id=record.id)), None)

    def describe(self, record: Record, details: Mapping[str, Any]) -> None:
        self.connection.write("catalog/describe", id=record.id, details=json.dumps({**record.details, **details}))

    def reading[Result](self, read: Callable[[], Result]) -> Result:
        """Call `read` until no other command published while it ran, so that it saw one whole state."""
        while True:
            revision = self.connection.read("catalog/revision")
            try:
                result = read()
            except Exception:
                if self.connection.read("catalog/revision") == revision:
                    raise
            else:
                if self.connection.read("catalog/revision") == revision:
                    return result

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Be the only writer. The lock is an open transaction, so it ends with the process, however that ends."""
        with self._thread_lock:
            if self._check_lock:
                yield
                return
            if self._others("lock"):
                log.info("Waiting for another glofin command to finish writing.")
            with self.connection.session() as session:
                lock = session.begin_transaction(metadata={"glofin": "lock"}, timeout=0)
                self._check_lock = lambda: lock.run(cypher("catalog/lock")).consume()
                try:
                    self._check_lock()
                    self._sweep()
                    yield
                finally:
                    self._check_lock = None

    @contextmanager
    def staging(self, kind: str, name: str, needs: Sequence[Record] = ()) -> Iterator[Draft]:
        """Write a new record's nodes and edges inside. It replaces the current one of its name if all goes well.

        cypher/sweep/KIND*.cypher must delete what carries the number $id.
        """
        with self.writing():
            (row,) = self.connection.write("catalog/stage", kind=kind, name=name, needs=[need.id for need in needs])
            draft = Draft(row["id"])
            try:
                yield draft
                replaced = [record for record in self.records(kind) if record.name == name]
                details = json.dumps(draft.details)
                publish = "catalog/publish", {"id": draft.id, "details": details, "attachment": draft.attachment}
                draft.outdated = self.commit([*draft.statements, publish], retire=replaced)
            except BaseException:
                with suppress(StoreError):  # if the server is gone, the next command sweeps
                    self._sweep()
                raise

    def commit(self, statements: Sequence[Statement] = (), retire: Sequence[Record] = ()) -> list[Record]:
        """In one transaction, run statements and retire records. Returns those that were derived from the retired."""
        if self._check_lock is None:
            raise GlofinError("commit() needs writing()")
        self._check_lock()
        retired, outdated = {record.id for record in retire}, []
        for record in sorted(self.records(), key=lambda record: record.id):
            if record.id not in retired and retired.intersection(record.needs):
                retired.add(record.id)
                outdated.append(record)
        self.connection.write_together([*statements, ("catalog/retire", {"ids": list(retired)})])
        self._sweep()
        return outdated

    def _sweep_if_abandoned(self, patience: float) -> None:
        deadline = time.monotonic() + patience
        while self.connection.read("catalog/leftovers"):
            if not self._others("lock"):
                with self.writing():
                    return
            if time.monotonic() >= deadline:
                return
            time.sleep(0.05)

    def _sweep(self) -> None:
        for leftover in self.connection.read("catalog/leftovers"):
            with step("Clearing away replaced data"):
                while self._others("write"):  # a killed writer's last batch may still be committing
                    time.sleep(0.05)
                if leftover in self.connection.read("catalog/leftovers"):
                    names = sum(kb.details["counts"]["names"] for kb in self.records("kb"))
                    for query in queries_like(f"sweep/{leftover['kind']}*"):
                        self.connection.write_in_steps(query, **leftover, current_names=names)
                    self.connection.write("catalog/forget", id=leftover["id"])

    def _others(self, role: str) -> bool:
        with self.connection.session() as session:
            database = session.run(cypher("catalog/database")).single(strict=True)["name"]
            return bool(list(session.run(cypher("catalog/transactions"), role=role, database=database)))
