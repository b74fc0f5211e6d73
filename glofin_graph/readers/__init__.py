"""Files → records. Importing the package loads no library, so that the command line can name its options at once."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glofin_graph.readers.options import DEFAULTS, ReadOptions

if TYPE_CHECKING:
    from glofin_graph.kb.records import GlossPool, KnowledgeBase
    from glofin_graph.readers.source import Reading
    from glofin_graph.readers.tables.own_rows import OwnRows

Frames = Any
"""A pandas or polars frame or a list of dicts, or a dict of them under the names that their files would have."""


def in_memory(source: object) -> bool:
    """Whether this is data, and not one path or several."""
    if isinstance(source, str | PathLike):
        return False
    return not isinstance(source, Sequence) or any(isinstance(item, Mapping) for item in source[:1])


def read_kb(source: Sequence[Path] | Frames, options: ReadOptions = DEFAULTS) -> Reading[KnowledgeBase]:
    """One KB from files and folders in any of the formats, or from frames."""
    from glofin_graph.readers import files

    return files.read_kb(source, options)


def read_glosses(source: Sequence[Path] | Frames, options: ReadOptions = DEFAULTS) -> Reading[GlossPool]:
    """One pool from files and folders in any of the formats, or from frames."""
    from glofin_graph.readers import files

    return files.read_glosses(source, options)


def read_entity_rows(paths: Sequence[Path], options: ReadOptions = DEFAULTS) -> OwnRows | None:
    """The KB's table of entities as it is written, or None if it has none.

    That is every row and column under its own heading; row for row, the `id` and the `name` that a load gives (null
    for a bad row); and the heading of each column that a load takes.
    """
    from glofin_graph.readers import files

    return files.read_entity_rows(paths, options)
