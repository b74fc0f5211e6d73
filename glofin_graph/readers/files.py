"""Paths → records: which files are meant, and which reader takes each."""

from collections.abc import Sequence
from pathlib import Path

from glofin_graph.errors import InputError, UsageError
from glofin_graph.readers.formats import TABLES, open_source
from glofin_graph.readers.options import DEFAULTS, ReadOptions
from glofin_graph.readers.parts import join_glosses, join_kb
from glofin_graph.readers.plain import read_gloss_table, read_kb_table
from glofin_graph.readers.reading import Reading, Source
from glofin_graph.readers.streams import plain_name
from glofin_graph.records import GlossPool, KnowledgeBase


def read_kb(paths: Sequence[Path], options: ReadOptions = DEFAULTS) -> Reading[KnowledgeBase]:
    sources = _sources(paths, options, ("entities", "categories", "mutex"))
    parts = [read_kb_table(source) for source in sources]
    kb = join_kb(parts)
    if kb.entities.is_empty():
        raise InputError(paths[0], "it holds no entities.")
    return Reading(kb, [error for source in sources for error in source.skipped])


def read_glosses(paths: Sequence[Path], options: ReadOptions = DEFAULTS) -> Reading[GlossPool]:
    sources = _sources(paths, options, ("glosses",))
    pool = join_glosses([(source, read_gloss_table(source)) for source in sources])
    if pool.glosses.is_empty():
        raise InputError(paths[0], "it holds no glosses.")
    return Reading(pool, [error for source in sources for error in source.skipped])


def _sources(paths: Sequence[Path], options: ReadOptions, stems: Sequence[str]) -> list[Source]:
    if not paths:
        raise UsageError("Give at least one file or folder.")
    files = []
    for path in paths:
        if path.is_dir():
            files += [
                f for f in sorted(path.iterdir()) if plain_name(f).stem in stems and plain_name(f).suffix in TABLES
            ]
        else:
            files.append(path)
    return [open_source(file, options) for file in files]
