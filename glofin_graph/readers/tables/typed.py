"""JSON, Parquet and data frames, whose cells have types. Numbers become text, and lists several values."""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, time
from itertools import chain
from typing import Any

import polars as pl

from glofin_graph.errors import UsageError
from glofin_graph.readers import streams
from glofin_graph.readers.source import Source
from glofin_graph.readers.tables.table import ITEM, NESTED, Table

_EXACT_INTEGERS = 1e15


class _Fraction(str):
    """A JSON number with a point, as it was written."""


_decode = json.JSONDecoder(parse_int=str, parse_float=_Fraction, parse_constant=lambda _: None, strict=False).decode


def as_text(value: Any) -> str | None:
    """A cell as its user would write it: 1984.0 is 1984, and midnight is no time of day."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < _EXACT_INTEGERS
        return None if value != value else str(int(value) if whole else value)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return as_text(value.tolist())
    if isinstance(value, list | tuple | set):
        if _is_nested(value):
            return NESTED
        return "".join(ITEM + text for text in map(as_text, value) if text)
    return NESTED if isinstance(value, Mapping | bytes) else str(value)


def _is_nested(items: Any) -> bool:
    """Whether a list holds objects or lists, or is a vector."""
    vector = len(items) > 0 and all(isinstance(item, float | _Fraction) for item in items)
    return vector or any(isinstance(item, Mapping | list | tuple) for item in items)


def text_column(name: str, values: Sequence[Any]) -> pl.Series:
    plain = set(map(type, values)) <= {str, type(None)}
    return pl.Series(name, values if plain else [*map(as_text, values)], pl.String)


def from_records(source: Source, records: Sequence[Mapping[Any, Any]], lines: Sequence[int] | None = None) -> Table:
    """Without `lines`, a record's line is its number."""
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    streams.check_cells(source, len(keys) * len(records), filled=sum(map(len, records)))
    numbers = pl.Series("line", range(1, len(records) + 1) if lines is None else lines, pl.Int64)
    try:
        cells = [text_column(str(at), [record.get(key) for record in records]) for at, key in enumerate(keys)]
    except UnicodeError as error:
        raise source.error("a text holds half of a surrogate pair. Mend it, or delete it.") from error
    return Table.of(source, [*map(str, keys)], pl.DataFrame([numbers, *cells]))


def read_json_lines(source: Source) -> Table:
    records = dict(pair for lines in streams.line_tables(source) for pair in _records(source, lines))
    if not records:
        source.finish(0)
    return from_records(source, list(records.values()), list(records))


def _records(source: Source, lines: pl.DataFrame) -> Iterator[tuple[int, dict[str, Any]]]:
    lines = lines.filter(pl.col("text").str.contains(r"\S"))
    surrogates = lines["text"].str.contains(r"\\u[dD][89a-fA-F]")
    for line, text, suspect in zip(lines["line"].to_list(), lines["text"].to_list(), surrogates.to_list(), strict=True):
        try:
            record = _decode(text)
            if suspect:
                json.dumps(record, ensure_ascii=False).encode()  # half a pair is not text
        except ValueError, RecursionError:
            record = None
        if isinstance(record, dict):
            yield line, record
        else:
            source.skip("this is not a JSON object. JSON Lines has one whole object on each line.", line)


def read_json(source: Source) -> Table:
    try:
        records = _decode(streams.decoded(source, b"".join(streams.chunks(source)), 1))
    except json.JSONDecodeError as error:
        raise source.error(f"this is not valid JSON: {error.msg}. Mend it.", error.lineno) from error
    except RecursionError:
        records = None
    if isinstance(records, dict):
        records = _inside(records)
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise source.error("this is not a list of JSON objects. Give one object for each row.")
    return from_records(source, records)


def _inside(content: dict[str, Any]) -> Any:
    """The rows of `{"terms": [{…}, …]}`, or of `{"TERM": "DEFINITION", …}`."""
    lists = [value for value in content.values() if isinstance(value, list)]
    if all(isinstance(value, str) for value in content.values()):
        return [{"term": term, "definition": text} for term, text in content.items()]
    return lists[0] if len(lists) == 1 else None


def read_parquet(source: Source) -> Table:
    packed = source.path.suffix.lower() in streams.COMPRESSED
    try:
        table = pl.scan_parquet(io.BytesIO(b"".join(streams.raw_chunks(source))) if packed else source.path, glob=False)
        streams.check_expansion(source, table.select(pl.len()).collect().item() * len(table.collect_schema()))
        return _from_polars(source, table)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise source.error("it is not a whole Parquet file. Write it again, or give --format.") from error


def read_frame(source: Source) -> Table:
    """A polars or pandas frame, or a list of dicts."""
    frame = source.frame
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return _from_polars(source, frame.lazy())
    if hasattr(frame, "reset_index") and hasattr(frame, "columns"):  # pandas, which need not be installed
        frame = frame.reset_index() if any(name and name not in frame.columns for name in frame.index.names) else frame
        columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items()]
        numbers = pl.int_range(1, len(frame) + 1, eager=True).alias("line")
        cells = [text_column(str(at), values) for at, values in enumerate(columns)]
        return Table.of(source, [*map(str, frame.columns)], pl.DataFrame([numbers, *cells]))
    if not isinstance(frame, Sequence) or not all(isinstance(record, Mapping) for record in frame):
        raise UsageError(f"Give paths, a pandas or polars frame, or a list of dicts, not a {type(frame).__name__}.")
    return from_records(source, frame)


def _from_polars(source: Source, table: pl.LazyFrame) -> Table:
    """A row's `line` is its number, from 1."""
    schema = table.collect_schema()
    cells = (_cast(pl.nth(at), kind).alias(str(at)) for at, kind in enumerate(schema.dtypes()))
    return Table.of(source, schema.names(), table.select(pl.int_range(1, pl.len() + 1).alias("line"), *cells).collect())


def _cast(cells: pl.Expr, kind: Any) -> pl.Expr:
    if isinstance(kind, pl.List) and not kind.inner.is_nested() and not kind.inner.is_float():
        return pl.when(cells.list.len() > 0).then(ITEM + cells.cast(pl.List(pl.String)).list.join(ITEM))
    if kind.is_nested() or kind in (pl.Binary, pl.Object, pl.Duration):
        return pl.lit(NESTED)
    if kind.is_float():
        return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return cells.cast(pl.String)
