"""The files that keep large KBs ready for linking. With a full or read-only disk, a command is just slower."""

import os
import pickle
import stat
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from glofin_graph.files import linking_cache, replacing


def load(path: Path) -> Any:
    """None if the file is missing. One that is damaged is deleted, and so is one that others could fill with code."""
    with suppress(Exception), path.open("rb") as file:
        status = os.fstat(file.fileno())
        if status.st_uid == os.getuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            return pickle.load(file)
    with suppress(OSError):
        path.unlink()
    return None


def save(value: object, path: Path) -> None:
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("wb") as file:
            draft.chmod(0o600)
            pickle.dump(value, file, pickle.HIGHEST_PROTOCOL)


def keep_only(paths: Collection[Path]) -> None:
    with suppress(OSError):
        for file in set(linking_cache().iterdir()).difference(paths):
            file.unlink()
