"""A stored KB made ready for linking. That takes long for a large one, so it is kept.

While nothing is written to the store, the KB is not even read. After a write it is, but is indexed only if changed.
"""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from weakref import WeakKeyDictionary

import polars as pl

from glofin_graph.files import linking_cache
from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.linking.evidence.meanings import Meanings
from glofin_graph.linking.fitted import Fitted
from glofin_graph.linking.index import KbIndex
from glofin_graph.linking.methods import METHODS
from glofin_graph.progress import step
from glofin_graph.store.catalog import Record, Store
from glofin_graph.store.knowledge import read_kb
from glofin_graph.store.matches import read_matches
from glofin_graph.store.profiles import last_transaction, profiles_name, read_profiles
from glofin_graph.text.vectors import Encoder
from glofin_graph.verbs import linking_files
from glofin_graph.verbs.basis import basis_of
from glofin_graph.verbs.pools import match_runs, matched
from glofin_graph.version import code_digest

LARGE = 20_000  # entities; a smaller KB is made ready in about a second, and is kept in memory only
_BRIEF_SECONDS = 2

_latest: WeakKeyDictionary[Store, Linkable] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Linkable:
    """`state` names the last write to the store, and `basis` what the index was made from."""

    request: tuple[str, str, str | None]  # the KB, the method and the pool
    state: str
    basis: str
    record: Record
    index: KbIndex
    fitted: Fitted | None  # the stored profiles
    _meanings: dict[str, Meanings] = field(default_factory=dict)

    def meanings(self, encoder: Encoder) -> Meanings:
        return self._meanings.setdefault(encoder.name, Meanings(self.index, encoder))


def linkable(store: Store, kb: str, method: str, pool: str | None) -> Linkable:
    """From this process's last call, or else from the cache folder, or else from the store."""
    request, state = (kb, method, pool), last_transaction(store.connection)
    if state and (ready := _latest.get(store)) and (ready.request, ready.state) == (request, state):
        return ready
    _latest.pop(store, None)
    for note in linking_cache().glob(_note_name(request, state, "*")) if state else ():
        basis = _basis_in(note)
        if (noted := linking_files.load(note)) and (index := linking_files.load(_index_path(basis))):
            _latest[store] = Linkable(request, state, basis, noted[0], index, noted[1])
            return _latest[store]
    return _kept(store, store.reading(lambda: _read(store, request, state)))


@contextmanager
def storing_profiles(store: Store, ready: Linkable) -> Iterator[None]:
    """The KB stays ready over this write, if it is so brief that no edit by hand is likely to hide behind it."""
    untouched, started = last_transaction(store.connection) == ready.state, time.monotonic()
    yield
    state = last_transaction(store.connection)
    if untouched and time.monotonic() - started < _BRIEF_SECONDS:
        kb, method, _ = ready.request
        _kept(store, replace(ready, state=state, fitted=_fitted(store, kb, method, ready.index)))


def _read(store: Store, request: tuple[str, str, str | None], state: str) -> Linkable:
    kb, method, pool = request
    record = store.require("kb", kb)
    runs = matched(store, [kb], pool) if pool or (METHODS[method].evidence and match_runs(store, kb)) else []
    knowledge = read_kb(store.connection, record)
    glosses = _glosses(knowledge, [read_matches(store.connection, run) for run in runs])
    basis = _digest(record.details["fingerprint"], basis_of([knowledge], [glosses.to_frame().with_row_index()], None))
    with step(f"Indexing the names of {kb}"):
        index = linking_files.load(_index_path(basis)) or KbIndex.of(knowledge, glosses)
        return Linkable(request, state, basis, record, index, _fitted(store, kb, method, index))


def _fitted(store: Store, kb: str, method: str, index: KbIndex) -> Fitted | None:
    run = store.find("profiles", profiles_name(kb, method))
    return Fitted.of(index, METHODS[method], read_profiles(store.connection, run)) if run else None


def _kept(store: Store, ready: Linkable) -> Linkable:
    """The files for any other state of a store go."""
    if ready.state and ready.index.entities.height >= LARGE:
        notes = list(linking_cache().glob(f"{_digest(ready.state)}-*.pickle"))
        indexes = [_index_path(basis) for basis in (ready.basis, *map(_basis_in, notes))]
        linking_files.keep_only([*notes, *indexes])
        if not indexes[0].exists():
            linking_files.save(ready.index, indexes[0])
        note = linking_cache() / _note_name(ready.request, ready.state, ready.basis)
        linking_files.save((ready.record, ready.fitted), note)
    _latest[store] = ready
    return ready


def _note_name(request: object, state: str, basis: str) -> str:
    return f"{_digest(state)}-{_digest(request, code_digest('.'), pl.__version__)}-{basis}.pickle"


def _basis_in(note: Path) -> str:
    return note.stem.rpartition("-")[2]


def _index_path(basis: str) -> Path:
    return linking_cache() / f"index-{basis}.pickle"


def _glosses(kb: KnowledgeBase, matches: list[pl.DataFrame]) -> pl.Series:
    """Each entity's own gloss, or else its surest match, or else its description."""
    glosses = kb.entities["gloss"]
    descriptions = kb.properties.filter(property="description").rename({"value": "text"})
    for texts in (*(found.sort("confidence", "text") for found in matches), descriptions):
        last = texts.unique("entity", keep="last")
        held = kb.entities["id"].replace_strict(last["entity"], last["text"], default=None)
        glosses = glosses.fill_null(held.cast(glosses.dtype))
    return glosses


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]
