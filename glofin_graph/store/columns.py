"""Moves tables to and from Neo4j as lists of columns, several times faster than as rows."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import polars as pl

from glofin_graph.progress import step
from glofin_graph.store.connection import Connection

BATCH_ROWS = 2_000
PAGE_ROWS = 100_000
_SESSIONS = 2

Columns = Mapping[str, Any]


def write_columns(connection: Connection, title: str, query: str, table: pl.DataFrame, /, **parameters: Any) -> None:
    """Run `query` on batches of the table, each in its own transaction. Each column is a list parameter."""

    def write(batch: pl.DataFrame) -> int:
        if server := connection.address.managed:
            server.require_room()
        connection.write(query, **batch.to_dict(as_series=False), **parameters)
        return batch.height

    if table.height:
        with step(title, table.height) as advance, ThreadPoolExecutor(_SESSIONS) as pool:
            for written in pool.map(write, table.iter_slices(BATCH_ROWS)):
                advance(written)


def read_columns(connection: Connection, query: str, columns: Columns, /, **parameters: Any) -> pl.DataFrame:
    """The table of a query that returns one row of lists. collect() skips nulls, so "" stands for a null text."""
    (lists,) = connection.read(query, **parameters)
    table = pl.DataFrame({name: lists[name] for name in columns}, schema=columns)
    return table.with_columns(pl.col(pl.String).replace("", None))


def read_pages(connection: Connection, query: str, columns: Columns, /, **parameters: Any) -> pl.DataFrame:
    """Like `read_columns`, for a query that returns the first $limit rows whose `id` comes $after a given one."""
    pages = [read_columns(connection, query, columns, after="", limit=PAGE_ROWS, **parameters)]
    while pages[-1].height == PAGE_ROWS:
        pages.append(read_columns(connection, query, columns, after=pages[-1]["id"][-1], limit=PAGE_ROWS, **parameters))
    return pl.concat(pages, rechunk=True)
