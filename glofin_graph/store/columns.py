"""Moves tables to and from Neo4j as lists of columns, several times faster than as rows."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import polars as pl

from glofin_graph.progress import step
from glofin_graph.store.connection import Connection

BATCH_ROWS = 2_000
PAGE_ROWS = 25_000
_SESSIONS = 2

Columns = Mapping[str, Any]
Page = Mapping[str, Any]
"""The parameters that select one part of a table."""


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
    table = pl.DataFrame({name: _series(lists[name], kind) for name, kind in columns.items()})
    return table.with_columns(pl.col(pl.String).replace("", None))


def _series(values: list[Any], kind: Any) -> pl.Series:
    if kind == pl.List:  # polars takes JSON 15 times faster than Python's lists of lists
        column: pl.Series = pl.Series([json.dumps(values)]).str.json_decode(pl.List(kind)).item()
        return column
    return pl.Series(values, dtype=kind)


def read_pages(
    connection: Connection, query: str, columns: Columns, pages: Sequence[Page], /, **parameters: Any
) -> pl.DataFrame:
    """`read_columns` for each page, two at a time, so that the server and the client work side by side."""
    with ThreadPoolExecutor(_SESSIONS) as pool:
        tables = pool.map(lambda page: read_columns(connection, query, columns, **page, **parameters), pages)
        return pl.concat([pl.DataFrame(schema=columns), *tables], rechunk=True)


def id_ranges(connection: Connection, query: str, /, **parameters: Any) -> list[Page]:
    """Pages of the ids from `after` to `last`. The query gives the `last` of the $rows ids $after a given one."""
    ends = [""]
    while last := connection.read(query, after=ends[-1], rows=PAGE_ROWS, **parameters)[0]["last"]:
        ends.append(last)
    return [{"after": after, "last": last} for after, last in pairwise(ends)]
