"""What a user's graph holds, whatever its type, as text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import polars as pl


def lists_of(values: Iterable[Any]) -> pl.Series:
    """Each value's texts."""
    # Polars takes one text with separators many times faster than a Python list.
    joined = [None if value is None else _joined(value) or None for value in values]
    return pl.Series(joined, dtype=pl.String).str.split("\0").fill_null([])


def _joined(value: Any) -> str:
    if isinstance(value, list):
        return "\0".join([text for item in value if item is not None and (text := _text(item))])
    return _text(value)


def _text(value: Any) -> str:
    return str(value).replace("\0", " ").strip()


def table_of(cells: Mapping[str, Sequence[Any]], columns: Mapping[str, Any]) -> pl.DataFrame:
    """Of several values, a text column takes the first; and those after the first name are aliases."""
    height = max(map(len, cells.values()), default=0)
    table = pl.DataFrame({name: lists_of(cells.get(name, [None] * height)) for name in columns})
    if "aliases" in columns:
        table = table.with_columns(aliases=pl.concat_list("aliases", pl.col("name").list.slice(1)))
    return table.with_columns(pl.col(name).list.first() for name, kind in columns.items() if kind == pl.String)
