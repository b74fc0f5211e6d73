"""The one tolerant reader of tables, whatever their format."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from glofin_graph.readers.delimited import read_delimited
from glofin_graph.readers.formats import open_source
from glofin_graph.readers.headers import Column
from glofin_graph.readers.options import DEFAULTS, ReadOptions
from glofin_graph.readers.reading import Source


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), options: ReadOptions = DEFAULTS
) -> pl.DataFrame:
    """`line` and the named columns, as text. An empty cell is null, and so is an optional column that is absent.

    Any bad row raises InputError.
    """
    columns = [Column(name, required=name in required) for name in (*required, *optional)]
    rows = read_columns(open_source(path, replace(options, strict=True), tables_only=True), columns)
    return rows.select("line", *(c.name if c.name in rows else pl.lit(None, pl.String).alias(c.name) for c in columns))


def read_columns(source: Source, columns: Sequence[Column]) -> pl.DataFrame:
    """`line` and those of the columns that the table has, trimmed. Rows with nothing in them are left out."""
    rows = pl.concat(_parts(source, columns), how="diagonal_relaxed")
    present = [column for column in columns if column.name in rows]
    rows = rows.with_columns(_trimmed(pl.col(column.name)) for column in present)
    rows = rows.filter(pl.any_horizontal(pl.col(column.name).is_not_null() for column in present))
    return rows.with_columns(_values(pl.col(c.name), source.options.value_separator) for c in present if c.many)


def _parts(source: Source, columns: Sequence[Column]) -> Iterable[pl.DataFrame]:
    if source.format == "xlsx":
        from glofin_graph.readers.workbooks import read_sheet

        return read_sheet(source, columns)
    return (part.with_columns(map(_unguarded, part.drop("line"))) for part in read_delimited(source, columns))


def _unguarded(cells: pl.Series) -> pl.Series:
    """Take off the apostrophe that keeps a spreadsheet from running text as a formula."""
    return cells.str.replace(r"^'('*[=+@-])", "$1") if cells.str.starts_with("'").any() else cells


def _trimmed(cells: pl.Expr) -> pl.Expr:
    return cells.str.strip_chars().replace("", None)


def _values(cells: pl.Expr, separator: str) -> pl.Expr:
    return cells.str.split(separator).list.eval(_trimmed(pl.element())).list.drop_nulls()
