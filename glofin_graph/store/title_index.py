"""A large pool's index of titles, in parts so small that a look-up reads only what it needs.

Part p holds the ids of the p-th run of glosses, and the entries of the p-th range of keys.
"""

import numpy as np
import polars as pl

from glofin_graph.store import schema
from glofin_graph.store.catalog import Record
from glofin_graph.store.columns import read_columns, write_columns
from glofin_graph.store.connection import Connection, Row

_PART_GLOSSES = 128
_ENTRY = np.dtype([("key", "<u4"), ("owner", "<u4"), ("words", "u1")])


def write_index(connection: Connection, run: int, pool: Record, ids: pl.Series, entries: pl.DataFrame) -> None:
    """An entry's `owner` is a row of `ids`. The entries are sorted by key."""
    if ids.is_empty():
        return
    parts = ids.to_frame("ids").group_by(part=pl.int_range(pl.len()) // _PART_GLOSSES, maintain_order=True).all()
    packed = entries.to_numpy(structured=True).astype(_ENTRY, copy=False)
    starts = np.searchsorted(entries["key"].to_numpy(), np.arange(1, parts.height, dtype=np.uint32) * _width(len(ids)))
    parts = parts.with_columns(entries=pl.Series([part.tobytes() for part in np.split(packed, starts)]))
    schema.create_indexes(connection)
    write_columns(connection, f"Storing the index of {pool.name}", "index/create", parts, run=run)


def read_entries(connection: Connection, index: Record, keys: pl.Series) -> pl.DataFrame:
    """The entries that have one of the keys."""

    def wanted(row: Row) -> pl.DataFrame:
        return pl.DataFrame(np.frombuffer(b"".join(row["entries"]), _ENTRY)).filter(pl.col("key").is_in(keys.implode()))

    parts = (keys // _width(index.details["counts"]["glosses"])).unique().sort().to_list()
    found = connection.read_each("index/read_entries", wanted, run=index.id, parts=parts)
    return pl.concat([wanted({"entries": []}), *found])


def read_ids(connection: Connection, index: Record, owners: pl.Series) -> pl.Series:
    places = (
        owners.to_frame("owner").group_by(part=pl.col("owner") // _PART_GLOSSES).agg(at=pl.col("owner") % _PART_GLOSSES)
    )
    return read_columns(
        connection, "index/read_ids", {"id": pl.String}, run=index.id, **places.to_dict(as_series=False)
    )["id"]


def _width(glosses: int) -> int:
    """Of each part's range of keys."""
    return min(2**32 // -(-max(glosses, 1) // _PART_GLOSSES) + 1, 2**32 - 1)
