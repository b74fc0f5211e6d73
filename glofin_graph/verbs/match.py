"""Finding which gloss defines which entity."""

from __future__ import annotations

import time
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from glofin_graph.errors import UsageError
from glofin_graph.matching.options import EM_METHODS, ENCODING_METHODS, MatchOptions
from glofin_graph.progress import step
from glofin_graph.verbs import HasStore, reads, writes
from glofin_graph.verbs.basis import basis_of
from glofin_graph.verbs.pools import match_runs, matched, pool_to_match
from glofin_graph.verbs.titles import titles_for

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.kb.records import KnowledgeBase
    from glofin_graph.matching.problem import Problem
    from glofin_graph.store.catalog import Record, Store

MAX_FAULTS = 10_000


@dataclass(frozen=True)
class Matched:
    kb: str
    pool: str
    method: str
    glosses_with_candidates: int
    ambiguous_glosses: int
    matched_glosses: int
    matched_entities: int
    entities: int
    """How many the KB has that may be given a definition."""
    stopped: str | None
    removed: list[str]
    """What the new matches outdated."""
    changed: bool = True
    """False where `run` kept the stored matches, as nothing that they rest on has changed."""


@writes
def match(
    workspace: HasStore,
    /,
    kb: str,
    pool: str | None = None,
    *,
    reuse_model: bool = False,
    scheduler: str | None = None,
    **options: Any,
) -> Matched:
    """Match a pool's glosses to a KB's entities, and replace the earlier matches of that KB and pool.

    `options` are those of `glofin match`, such as `method="nb"`. With `reuse_model`, the model that was last fitted
    on this KB is applied as it is.
    """
    from glofin_graph import parallel
    from glofin_graph.matching.faults import find_faults
    from glofin_graph.matching.methods import settle, solve
    from glofin_graph.store import attachments
    from glofin_graph.store.decisions import verdicts_in
    from glofin_graph.store.matches import write_matches

    store, started = workspace.store, time.monotonic()
    kb_record = store.require("kb", kb)
    pool_record = pool_to_match(store, kb, pool)
    model = None
    if reuse_model:
        settings, packed = _kept_model(store, kb, options)
        model = attachments.unpack_arrays(packed)
    else:
        settings = MatchOptions.given(**options)
    with parallel.using(scheduler):
        verdicts = verdicts_in(store.connection, kb_record, pool_record)
        problem = read_problem(store, kb_record, pool_record, settings, verdicts)
        with step(f"Matching {kb} by {settings.method}"):
            outcome = solve(problem, settings, model)
            pairs = settle(problem, outcome, settings.method)
            faults = find_faults(problem, outcome).head(MAX_FAULTS)

    chosen = pairs.filter("chosen")
    counts = {
        "glosses_with_candidates": problem.glosses.height,
        "ambiguous_glosses": int((problem.pairs["gloss"].unique_counts() > 1).sum()),
        "matched_glosses": chosen.height,
        "matched_entities": chosen["entity"].n_unique(),
    }
    name = f"{kb} (pool {pool_record.name})"
    with store.staging("matches", name, [kb_record, pool_record]) as draft:
        write_matches(store.connection, draft.id, kb_record, pool_record, pairs)
        draft.attachment = attachments.pack_table(faults)
        draft.details.update(kb=kb, pool=pool_record.name, counts=counts, fit=dict(outcome.details))
        draft.details.update(options=settings.chosen() | ({"reuse_model": True} if reuse_model else {}))
        draft.details.update(at=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", seconds=round(time.monotonic() - started, 1))
        texts = problem.glosses.select("text", gloss="id")
        draft.details.update(basis=_basis(problem.kb, verdicts, settings, chosen.join(texts, on="gloss")))
    if outcome.model is not None and not reuse_model:
        with store.staging("model", kb, [kb_record]) as kept:
            kept.attachment = attachments.pack_arrays(outcome.model)
            kept.details.update(options=asdict(settings), pool=pool_record.name)
    return _summary(store.require("matches", name), problem.kb, removed=[*map(str, draft.outdated)])


def match_if_changed(workspace: HasStore, kb: str, pool: str, *, scheduler: str | None, **options: Any) -> Matched:
    """As `match`, but stored matches stay if they would only be made again."""
    from glofin_graph.store.decisions import verdicts_in
    from glofin_graph.store.knowledge import read_kb
    from glofin_graph.store.matches import read_matches

    store, connection = workspace.store, workspace.store.connection
    run, settings = match_runs(store, kb).get(pool), MatchOptions.given(**options)
    if run and run.details["options"] == settings.chosen():
        record = store.require("kb", kb)
        knowledge = read_kb(connection, record, facts=False)
        verdicts = verdicts_in(connection, record, store.require("glosses", pool))
        if run.details.get("basis") == _basis(knowledge, verdicts, settings, read_matches(connection, run)):
            return replace(_summary(run, knowledge, removed=[]), changed=False)
    return match(workspace, kb, pool, scheduler=scheduler, **options)


@reads
def matches(workspace: HasStore, kb: str, pool: str | None = None) -> pl.DataFrame:
    """One row for each matched gloss: gloss, entity, confidence, pool, method, name, title, text and source.

    `method` is "review" where a curator accepted the match.
    """
    from glofin_graph.store.matches import read_matches

    return read_matches(workspace.store.connection, *matched(workspace.store, [kb], pool))


def read_problem(
    store: Store, kb_record: Record, pool: Record, options: MatchOptions, verdicts: pl.DataFrame | None = None
) -> Problem:
    """Only the glosses that have a candidate are read whole."""
    from glofin_graph.kb.records import rows_of
    from glofin_graph.matching.posing import pose
    from glofin_graph.store.glosses import read_glosses
    from glofin_graph.store.knowledge import read_kb

    def read_texts(ids: pl.Series) -> pl.Series:
        glosses = read_glosses(store.connection, pool, ids.to_list())
        return glosses["text"].gather(rows_of(ids, glosses["id"]))

    kb = read_kb(store.connection, kb_record, facts=options.method == "joint")
    with step(f"Finding candidates in {pool.name}"):
        titles = titles_for(store, kb, pool, also=[] if verdicts is None else verdicts["gloss"].to_list())
        return pose(kb, titles, options, verdicts, read_texts, pool.details["counts"]["glosses"])


def _basis(kb: KnowledgeBase, verdicts: pl.DataFrame, options: MatchOptions, matches: pl.DataFrame) -> str:
    """What may change while the KB and the pool stay loaded, also by an edit in Browser."""
    from glofin_graph.text.vectors import Encoder

    encoder = Encoder(options.encoder).fingerprint if options.method in ENCODING_METHODS and matches.height else None
    return basis_of([kb], [verdicts, matches.select("gloss", "entity", "text")], encoder)


def _summary(run: Record, kb: KnowledgeBase, removed: list[str]) -> Matched:
    details, entities = run.details, int(kb.entities["context"].not_().sum())
    about = details["kb"], details["pool"], details["options"]["method"]
    return Matched(
        *about, **details["counts"], entities=entities, stopped=details["fit"].get("stopped"), removed=removed
    )


def _kept_model(store: Store, kb: str, options: dict[str, Any]) -> tuple[MatchOptions, bytes]:
    record = store.find("model", kb)
    if record is None:
        methods = ", ".join(("joint", *EM_METHODS))
        raise UsageError(f"No model is kept for {kb}. Match it once without --reuse-model, by one of {methods}.")
    fitted = record.details["options"]
    if differing := [f"--{name.replace('_', '-')} {fitted[name]}" for name in options if options[name] != fitted[name]]:
        raise UsageError(f"The model of {kb} was fitted with {', '.join(differing)}. Leave that out, or fit it again.")
    return MatchOptions(**fitted), store.attachment(record) or b""
