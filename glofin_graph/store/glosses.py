"""Writes a pool of glosses into the graph, and reads the parts that a job needs."""

from collections.abc import Sequence

import polars as pl

from glofin_graph.records import GLOSS_COLUMNS, GlossPool
from glofin_graph.store.catalog import Record
from glofin_graph.store.columns import PAGE_ROWS, id_ranges, read_columns, read_pages, write_columns
from glofin_graph.store.connection import Connection


def write_pool(connection: Connection, name: str, load: int, pool: GlossPool) -> None:
    write_columns(connection, f"Storing {name}: glosses", "glosses/create", pool.glosses, pool=name, load=load)


def read_titles(connection: Connection, pool: Record) -> pl.DataFrame:
    """Every gloss, sorted by id; but `text` only for those that have no title."""
    pages = id_ranges(connection, "glosses/page_end", pool=pool.name)
    return read_pages(connection, "glosses/read_titles", GLOSS_COLUMNS, pages, pool=pool.name, load=pool.id).sort("id")


def read_glosses(connection: Connection, pool: Record, ids: Sequence[str]) -> pl.DataFrame:
    pages = [{"ids": ids[start : start + PAGE_ROWS]} for start in range(0, len(ids), PAGE_ROWS)]
    return read_pages(connection, "glosses/read", GLOSS_COLUMNS, pages, pool=pool.name, load=pool.id)


def find_by_text(connection: Connection, pool: Record, texts: Sequence[str]) -> pl.DataFrame:
    if not texts:
        return pl.DataFrame(schema=GLOSS_COLUMNS)
    return read_columns(connection, "glosses/find_by_text", GLOSS_COLUMNS, pool=pool.name, load=pool.id, texts=texts)
