"""Small reads that answer a curator's question. They import no engine, so they answer at once."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glofin_graph.store.catalog import Record
    from glofin_graph.store.connection import Connection, Row


def entities_named(connection: Connection, kb: Record, name: str, run: Record | None) -> list[Row]:
    """The entities with that name, alias or id, each with its categories and its matched glosses."""
    from glofin_graph.text.names import key_of

    where = {"kb": kb.name, "load": kb.id, "run": run and run.id}
    return connection.read("lookups/entities", key=key_of(name), id=name, **where)


def glosses_with_candidates(connection: Connection, run: Record, ids: Sequence[str]) -> list[Row]:
    """Each gloss with its `candidates`: the match first, if it has one, then the rivals by confidence."""
    return connection.read("lookups/candidates", ids=ids, pool=run.details["pool"], load=run.needs[1], run=run.id)


def glosses_titled(connection: Connection, kb: Record, run: Record, title: str) -> list[str]:
    """The ids of the glosses with that title, among those that have a candidate."""
    from glofin_graph.text.names import key_of

    rows = connection.read("lookups/titled", key=key_of(title), title=title, load=kb.id, run=run.id)
    return [row["id"] for row in rows or connection.read("lookups/titled_inexactly", title=title, run=run.id)]


def most_doubtful(connection: Connection, run: Record, limit: int) -> list[Row]:
    """The glosses whose matches are least confident, among those that no curator has decided."""
    ids = [row["id"] for row in connection.read("lookups/doubtful", run=run.id, limit=limit)]
    return glosses_with_candidates(connection, run, ids)
