"""Arrays and tables as the bytes that a catalogue record can hold. Neither format can carry code."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl


def pack_arrays(arrays: Mapping[str, np.ndarray[Any, Any]]) -> bytes:
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    return packed.getvalue()


def unpack_arrays(packed: bytes) -> dict[str, np.ndarray[Any, Any]]:
    return dict(np.load(io.BytesIO(packed), allow_pickle=False))


def pack_table(table: pl.DataFrame) -> bytes:
    packed = io.BytesIO()
    table.write_parquet(packed)
    return packed.getvalue()


def unpack_table(packed: bytes) -> pl.DataFrame:
    return pl.read_parquet(packed)
