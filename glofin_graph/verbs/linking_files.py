"""The files that keep large KBs ready for linking. With a full or read-only disk, a command is just slower.

A value is a pickle, NAME.pickle. Its large arrays and tables lie beside it in NAME.*, which read much faster.
"""

import os
import pickle
import secrets
import stat
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
import polars as pl

from glofin_graph.files import linking_cache, replacing

_LARGE_BYTES = 1 << 20


def load(path: Path) -> Any:
    """None if the file is missing. One that is damaged is deleted, and so is one that others could fill with code."""
    with suppress(Exception), path.open("rb") as file:
        status = os.fstat(file.fileno())
        if status.st_uid == os.getuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            return _Unpickler(file).load()
    with suppress(OSError):
        path.unlink()
    return None


def save(value: object, path: Path) -> None:
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("wb") as file:
            draft.chmod(0o600)
            _Pickler(file, path.stem).dump(value)


def keep_only(paths: Collection[Path]) -> None:
    names = {path.stem for path in paths}
    with suppress(OSError):
        for file in linking_cache().iterdir():
            if file.name.partition(".")[0] not in names:
                file.unlink()


class _Pickler(pickle.Pickler):
    def __init__(self, file: IO[bytes], name: str) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._name = name

    def persistent_id(self, value: object) -> str | None:
        if isinstance(value, np.ndarray) and value.nbytes > _LARGE_BYTES and not value.dtype.hasobject:
            np.save(part := self._part("npy"), value, allow_pickle=False)
        elif isinstance(value, pl.DataFrame | pl.Series) and value.estimated_size() > _LARGE_BYTES:
            part = self._part("table" if isinstance(value, pl.DataFrame) else "column")
            pl.DataFrame(value).write_ipc(part, record_batch_size=len(value))
        else:
            return None
        return part.name

    def _part(self, suffix: str) -> Path:
        """Never that of another command, which may have it mapped into memory."""
        return linking_cache() / f"{self._name}.{secrets.token_hex(8)}.{suffix}"


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: str) -> object:
        part = linking_cache() / name
        if part.suffix == ".npy":
            return np.asarray(np.load(part, mmap_mode="c"))
        table = pl.scan_ipc(part, glob=False).collect()
        return table if part.suffix == ".table" else table.to_series()
