"""The titles that a KB is held against: all of a pool's, or those that its index finds for a far smaller KB."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from glofin_graph.progress import step
from glofin_graph.version import code_digest

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.kb.records import KnowledgeBase
    from glofin_graph.store.catalog import Record, Store

LEAST_INDEXED = 50_000  # glosses; fewer are read whole in about the time that a look-up takes
INDEXED_AT_LOAD = 1_000_000  # a smaller pool is indexed by the first match that gains, which then takes as long as ever
GLOSSES_PER_NAME = 30  # with fewer, a look-up finds most of the pool


def titles_for(store: Store, kb: KnowledgeBase, pool: Record, also: Sequence[str] = ()) -> pl.DataFrame:
    """As `read_titles`. The glosses with the ids in `also` are always among them."""
    from glofin_graph.matching.candidates.pool_index import possible_glosses
    from glofin_graph.store.glosses import read_glosses, read_titles
    from glofin_graph.store.title_index import read_entries, read_ids

    connection, size = store.connection, pool.details["counts"]["glosses"]
    if size < max(LEAST_INDEXED, GLOSSES_PER_NAME * kb.names.height):
        return read_titles(connection, pool)
    index = index_of(store, pool.name)
    ids = read_ids(connection, index, possible_glosses(kb, size, partial(read_entries, connection, index)))
    return read_glosses(connection, pool, sorted({*ids, *also})).sort("id")


def index_if_large(store: Store, name: str) -> None:
    pool = store.require("glosses", name)
    if pool.details["counts"]["glosses"] >= INDEXED_AT_LOAD:
        index_of(store, name)


def index_of(store: Store, name: str) -> Record:
    """The index of the named pool. It is made if there is none, or if it was made by other rules for names."""
    from glofin_graph.matching.candidates.pool_index import index_pool
    from glofin_graph.retrieval.index import hash_version
    from glofin_graph.store.glosses import read_titles
    from glofin_graph.store.title_index import write_index

    rules = f"{code_digest('text', 'retrieval', 'matching/candidates')} {hash_version()}"
    if (index := store.find("index", name)) and index.details["rules"] == rules:
        return index
    with store.writing(), step(f"Indexing the titles of {name}"):
        pool = store.require("glosses", name)
        with store.staging("index", name, [pool]) as draft:
            ids, entries = index_pool(read_titles(store.connection, pool))
            write_index(store.connection, draft.id, pool, ids, entries)
            draft.details.update(rules=rules, counts={"glosses": len(ids)})
        return store.require("index", name)
