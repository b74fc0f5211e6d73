"""Reading KBs and pools, and handing them to the store."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from glofin_graph import readers
from glofin_graph.errors import InputError, UsageError
from glofin_graph.files import user_path
from glofin_graph.progress import step
from glofin_graph.readers.options import ReadOptions
from glofin_graph.verbs import AnyPath, HasStore
from glofin_graph.verbs.storing import Loaded, store_records

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.kb.records import GlossPool, KnowledgeBase
    from glofin_graph.readers.source import Reading


def load_kb(
    workspace: HasStore,
    name: str,
    source: AnyPath | Sequence[AnyPath] | KnowledgeBase | readers.Frames,
    *,
    replace: bool = False,
    force: bool = False,
    origin: str | None = None,
    **read_options: Any,
) -> Loaded:
    """Store a KB under a name, all or nothing.

    `source` is a path or several; or a pandas or polars frame or a list of dicts; or a dict of those, under the names
    `entities`, `categories`, `mutex` and `relations`.

    `replace` allows a name to be loaded from another place than before. `force` allows the loss of what users
    attached to nodes that are gone.
    """
    from glofin_graph.kb.ontology import Ontology
    from glofin_graph.store.knowledge import write_kb

    reading, origin = _read(name, source, origin, readers.read_kb, read_options)
    kb: KnowledgeBase = reading.records
    _check_ids(origin, kb.entities["id"], kb.categories["id"])
    counts = {"entities": kb.entities.height, "categories": kb.categories.height, "names": kb.names["name"].n_unique()}
    facts = {"relationships": kb.relations.height, "property values": kb.properties.height}
    counts |= {what: count for what, count in facts.items() if count}

    def write(load: int) -> int:
        return write_kb(workspace.store.connection, name, load, kb, Ontology.of(kb))

    return store_records(workspace.store, "kb", name, reading, origin, counts, write, replace=replace, force=force)


def load_glosses(
    workspace: HasStore,
    name: str,
    source: AnyPath | Sequence[AnyPath] | GlossPool | readers.Frames,
    *,
    replace: bool = False,
    force: bool = False,
    origin: str | None = None,
    **read_options: Any,
) -> Loaded:
    """Store a pool of glosses under a name, as `load_kb` stores a KB."""
    reading, origin = _read(name, source, origin, readers.read_glosses, read_options)
    return store_pool(workspace, name, reading, origin, replace=replace, force=force)


def store_pool(
    workspace: HasStore, name: str, reading: Reading[GlossPool], origin: str, *, replace: bool, force: bool
) -> Loaded:
    from glofin_graph.store.glosses import write_pool

    _check_ids(origin, reading.records.glosses["id"])

    def write(load: int) -> int:
        write_pool(workspace.store.connection, name, load, reading.records)
        return 0

    counts = {"glosses": reading.records.glosses.height}
    return store_records(workspace.store, "glosses", name, reading, origin, counts, write, replace=replace, force=force)


def check_name(name: str) -> None:
    """Names become parts of file names."""
    if not re.fullmatch(r"\w[\w.+ -]{0,99}", name):
        raise UsageError(f"{name!r} cannot be a name. Use up to 100 letters, digits, spaces and . _ + -")


def _check_ids(origin: str, *columns: pl.Series) -> None:
    """A table's reader has skipped such rows by line. In other sources an id has no one place."""
    from glofin_graph.kb.records import MAX_ID_BYTES

    for ids in columns:
        for long in ids.filter(ids.str.len_bytes() > MAX_ID_BYTES):
            raise InputError(origin, f"the id '{long[:60]}…' is longer than {MAX_ID_BYTES:,} bytes. Shorten it.")


def _read[Records: (KnowledgeBase, GlossPool)](
    name: str,
    source: AnyPath | Sequence[AnyPath] | Records | readers.Frames,
    origin: str | None,
    read: Callable[[Any, ReadOptions], Reading[Records]],
    options: dict[str, Any],
) -> tuple[Reading[Records], str]:
    from glofin_graph.kb.records import GlossPool, KnowledgeBase
    from glofin_graph.readers.source import Reading

    check_name(name)
    if isinstance(source, KnowledgeBase | GlossPool):
        return Reading(cast(Records, source)), origin or "Python"
    if readers.in_memory(source):
        return read(source, ReadOptions(**options)), origin or "Python"
    paths = [user_path(path) for path in ([source] if isinstance(source, str | PathLike) else source)]
    with step(f"Reading {', '.join(map(str, paths))}"):
        reading = read(paths, ReadOptions(**options))
    places = [str(path.resolve()) for path in paths]
    reading.details.update(paths=places, read_options=options)
    return reading, origin or ", ".join(sorted(places))
