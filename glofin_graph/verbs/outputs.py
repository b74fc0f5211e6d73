"""Where a verb may write: never over what the store was loaded from, over an input, or over a review sheet."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from glofin_graph.errors import UsageError
from glofin_graph.files import user_path
from glofin_graph.verbs import AnyPath, HasStore

_TABLE_STEMS = ("entities", "categories", "mutex", "relations", "glosses")
_NEVER_READ_BY_OTHER_NAMES = (".tsv", ".csv", ".xlsx", ".jsonl", ".parquet", ".html")


def output_path(workspace: HasStore, out: AnyPath, *, inputs: Iterable[AnyPath] = ()) -> Path:
    """The path of a file to write, with ~ expanded. Call it before the work, so that a refusal costs nothing.

    `inputs` are the files and folders that this same call reads.
    """
    path = user_path(out)
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give the name of a file.")
    if not path.is_file():
        return path
    if reason := _why_kept(workspace, path, inputs):
        raise UsageError(f"{path} {reason}, so it was not written over. Choose another name for the output.")
    return path


def _why_kept(workspace: HasStore, path: Path, inputs: Iterable[AnyPath]) -> str | None:
    from glofin_graph.readers.tables.sheet_detection import is_review_sheet

    if any(_is_read_from(user_path(source), path) for source in inputs):
        return "is an input of this command"
    for record in workspace.store.records():
        if any(_is_read_from(Path(source), path) for source in _sources(record.details)):
            return f"is a file that {record} was loaded from"
    if is_review_sheet(path):
        return "is a review sheet, and may hold a curator's work"
    return None if os.access(path, os.W_OK) else "is read-only"


def _sources(details: Mapping[str, Any]) -> list[str]:
    """A load that did not list its files has only its origin: the paths that it was given, joined by commas."""
    origin = details.get("origin", "")
    return [source for source in details.get("files") or [origin, *origin.split(", ")] if Path(source).is_absolute()]


def _is_read_from(source: Path, file: Path) -> bool:
    try:
        if not source.is_dir():
            return source.samefile(file)
        return any(_may_be_read(item.name) and item.is_file() and item.samefile(file) for item in source.iterdir())
    except OSError:  # the source is gone
        return False


def _may_be_read(name: str) -> bool:
    """Whether a load of the folder would take this file. An earlier output beside the sources may be replaced."""
    return name.lower().partition(".")[0] in _TABLE_STEMS or not name.lower().endswith(_NEVER_READ_BY_OTHER_NAMES)
