"""Aligning the categories of two KBs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glofin_graph.errors import GlofinError, UsageError
from glofin_graph.matching.options import ENCODING_METHODS
from glofin_graph.progress import log, step
from glofin_graph.verbs import AnyPath, HasStore, reads, writes
from glofin_graph.verbs.basis import basis_of
from glofin_graph.verbs.outputs import output_path
from glofin_graph.verbs.pools import match_runs, matched

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    import polars as pl

    from glofin_graph.alignment.problem import Problem
    from glofin_graph.kb.records import Alignment, KnowledgeBase
    from glofin_graph.reports.alignment import Naming
    from glofin_graph.store.catalog import Record, Store
    from glofin_graph.text.vectors import Encoder


@writes
def align(
    workspace: HasStore,
    left: str,
    right: str,
    out: AnyPath | None = None,
    *,
    pool: str | None = None,
    no_pool: bool = False,
    implied: bool = False,
    encoder: str | None = None,
) -> Alignment:
    """Relate the categories of two KBs, and store that as ALIGNED_WITH edges.

    If both were matched to a pool, their glosses are evidence too, unless `no_pool`. `out` is written as .tsv, .csv,
    .xlsx, .jsonl, .json, .sssom.tsv, .rdf (OAEI), .ttl or .html. SSSOM holds the implied pairs only with `implied`.
    """
    store = workspace.store
    if pool is not None and no_pool:
        raise UsageError("Give --pool or --no-pool, not both.")
    if out is None:
        return _align_and_store(store, left, right, pool, no_pool=no_pool, encoder=encoder)
    from glofin_graph.reports.alignment import ALIGNMENT_FORMATS, format_of, write_alignment
    from glofin_graph.verbs.report import write_report

    path = output_path(workspace, out)
    format = format_of(path, ALIGNMENT_FORMATS)
    alignment = _align_and_store(store, left, right, pool, no_pool=no_pool, encoder=encoder)
    if format == ".html":
        write_report(store, [left, right], alignment.pool, alignment, path)
    else:
        write_alignment(alignment, _naming(store, left), _naming(store, right), path, implied=implied)
    return alignment


def align_if_changed(
    workspace: HasStore, left: str, right: str, table: Path, pool: str | None, encoder: str | None
) -> Alignment:
    """As `align` with this pool or with none, but a stored alignment stays if it would only be made again."""
    from glofin_graph.reports.alignment import write_alignment
    from glofin_graph.store.knowledge import read_kb

    store = workspace.store
    stored = _stored(store, left, right)
    latest = stored[-1].details if stored else {}
    if [latest.get(key) for key in ("left", "pool", "encoder")] == [left, pool, encoder]:
        kbs = _two_kbs(store, *sorted([left, right]))
        runs = matched(store, [kb.name for kb in kbs], pool) if pool else []
        # An edit to a KB shows in its matches, and new matches retire the alignment.
        knowledge = [] if runs else [read_kb(store.connection, kb, facts=False) for kb in kbs]
        kept = alignment_of(store, left, right, pool)
        if latest.get("basis") == _basis(knowledge, kept.pairs, _encoder(runs, encoder)):
            write_alignment(kept, _naming(store, left), _naming(store, right), table, implied=False)
            return kept
    return align(workspace, left, right, table, pool=pool, no_pool=not pool, encoder=encoder)


@reads
def same_entities(
    workspace: HasStore, left: str, right: str, out: AnyPath | None = None, *, pool: str | None = None
) -> pl.DataFrame:
    """The pairs of entities that one gloss defines in both KBs. `out` is a table, .sssom.tsv or .ttl."""
    from glofin_graph.reports.alignment import write_same_entities
    from glofin_graph.store.alignments import read_same_entities

    store = workspace.store
    _two_kbs(store, left, right)
    same = read_same_entities(store.connection, *matched(store, [left, right], pool))
    if out is not None:
        write_same_entities(same, _naming(store, left), _naming(store, right), output_path(workspace, out))
    return same


def alignment_of(store: Store, left: str, right: str, pool: str | None = None) -> Alignment:
    """The stored alignment of two KBs: the named pool's, or else the latest. If there is none, one is made."""
    from glofin_graph.alignment.table import COLUMNS, in_order, mirrored
    from glofin_graph.kb.records import Alignment
    from glofin_graph.store.alignments import read_pairs
    from glofin_graph.store.attachments import unpack_table

    fitting = [record for record in _stored(store, left, right) if pool in (None, record.details["pool"])]
    if not fitting:
        return _align_and_store(store, left, right, pool)
    record = fitting[-1]
    pairs = read_pairs(store.connection, record, COLUMNS)
    dropped = unpack_table(packed) if (packed := store.attachment(record)) else pairs.clear()
    pairs, dropped = (
        in_order(table if record.details["left"] == left else mirrored(table)) for table in (pairs, dropped)
    )
    shared = record.details["counts"].get("shared_glosses", 0)
    return Alignment(left, right, record.details["pool"], shared, pairs, dropped)


def realign(store: Store, earlier: Record) -> None:
    """Make an alignment again as it was asked for, under the curators' decisions of now."""
    kbs, pool = (earlier.details["left"], earlier.details["right"]), earlier.details["pool"]
    _align_and_store(store, *kbs, pool, no_pool=pool is None, encoder=earlier.details.get("encoder"), anew=False)


def _align_and_store(
    store: Store,
    left: str,
    right: str,
    pool: str | None,
    *,
    no_pool: bool = False,
    encoder: str | None = None,
    anew: bool = True,
) -> Alignment:
    """It replaces the alignment of the same KBs and pool. One that is made `anew` also replaces that with no pool."""
    from glofin_graph.store.alignments import write_alignment
    from glofin_graph.store.attachments import pack_table

    with store.writing():
        kbs = _two_kbs(store, left, right)
        in_common = match_runs(store, left).keys() & match_runs(store, right).keys()
        runs = matched(store, [left, right], pool) if pool is not None or (in_common and not no_pool) else []
        alignment, basis = _derive(store, kbs, runs, encoder)
        name = " and ".join(sorted([left, right]))
        with store.staging("alignment", f"{name} (pool {alignment.pool})" if runs else name, runs or kbs) as draft:
            write_alignment(store.connection, draft.id, *kbs, alignment.pool, alignment.pairs)
            draft.attachment = pack_table(alignment.dropped)
            counts = ({"shared_glosses": alignment.shared_glosses} if runs else {}) | {"pairs": alignment.pairs.height}
            draft.details.update(
                left=left, right=right, pool=alignment.pool, counts=counts, encoder=encoder, basis=basis
            )
        if anew and runs and (poolless := store.find("alignment", name)):
            store.commit(retire=[poolless])
    return alignment


def _derive(store: Store, kbs: Sequence[Record], runs: Sequence[Record], encoder: str | None) -> tuple[Alignment, str]:
    """With its basis. The work is always done in one order, so swapping the KBs only mirrors the result."""
    from glofin_graph.alignment import aligner
    from glofin_graph.alignment.table import in_order, mirrored
    from glofin_graph.kb.records import Alignment

    left, right = (kb.name for kb in kbs)
    order = slice(None, None, 1 if left < right else -1)
    with step(f"Aligning {left} with {right}"):
        problem = _read_problem(store, kbs[order], runs[order], _encoder(runs[order], encoder))
        pairs, dropped = (table if left < right else in_order(mirrored(table)) for table in aligner.align(problem))
    alignment = Alignment(left, right, runs[0].details["pool"] if runs else None, problem.overlap.total, pairs, dropped)
    return alignment, _basis([] if runs else [problem.left.kb, problem.right.kb], pairs, problem.encoder)


def _basis(kbs: Sequence[KnowledgeBase], pairs: pl.DataFrame, encoder: Encoder | None) -> str:
    return basis_of(kbs, [pairs.select("left", "right", "relation")], encoder.fingerprint if encoder else None)


def _read_problem(store: Store, kbs: Sequence[Record], runs: Sequence[Record], encoder: Encoder | None) -> Problem:
    from glofin_graph.alignment.problem import Problem
    from glofin_graph.alignment.side import CLASS_GLOSS_COLUMNS, Side
    from glofin_graph.store import alignments
    from glofin_graph.store.decisions import read_pair_verdicts
    from glofin_graph.store.knowledge import read_kb

    connection = store.connection
    verdicts = read_pair_verdicts(connection, *kbs)
    if not runs:
        left, right = (Side(read_kb(connection, kb)) for kb in kbs)
        return Problem.of(left, right, encoder, verdicts=verdicts)
    left, right = (
        Side(read_kb(connection, kb), alignments.read_class_glosses(connection, kb, run, CLASS_GLOSS_COLUMNS))
        for kb, run in zip(kbs, runs, strict=True)
    )
    counts, entities = alignments.count_shared(connection, *runs), alignments.count_entities(connection, *runs)
    return Problem.of(left, right, encoder, counts, entities, verdicts)


def _encoder(runs: Sequence[Record], name: str | None) -> Encoder | None:
    """The one named, or else the matches' own. Where those needed no download, neither does their alignment."""
    from glofin_graph.text.sentence_model import load_model
    from glofin_graph.text.vectors import Encoder

    options = [run.details["options"] for run in runs]
    encoder = Encoder(name or next((chosen["encoder"] for chosen in options if chosen.get("encoder")), None))
    if name is None and runs and not any(chosen["method"] in ENCODING_METHODS for chosen in options):
        try:
            load_model(encoder.name)
        except GlofinError:
            log.warning("The sentence model cannot be had, so names are compared by their spelling alone.")
            return None
    return encoder


def _two_kbs(store: Store, left: str, right: str) -> tuple[Record, Record]:
    if left == right:
        raise UsageError(f"An alignment needs two different KBs, and both are {left}.")
    return store.require("kb", left), store.require("kb", right)


def _stored(store: Store, left: str, right: str) -> list[Record]:
    """The oldest first."""
    records = sorted(store.records("alignment"), key=lambda record: record.id)
    return [record for record in records if {record.details["left"], record.details["right"]} == {left, right}]


def _naming(store: Store, kb: str) -> Naming:
    from glofin_graph.reports.alignment import Naming
    from glofin_graph.verbs.export import vocabulary_of

    return Naming(kb, vocabulary_of(store.require("kb", kb)))
