"""Scoring matches against gold labels, by the paper's protocol."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from glofin_graph.errors import InputError, UsageError
from glofin_graph.files import user_path
from glofin_graph.matching.options import MatchOptions
from glofin_graph.verbs import AnyPath, HasStore, reads
from glofin_graph.verbs.match import read_problem
from glofin_graph.verbs.pools import matched, pool_to_match

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.evaluation import Evaluation


@reads
def evaluate(
    workspace: HasStore, /, kb: str, gold: AnyPath, pool: str | None = None, *, repeats: int = 1, **options: Any
) -> Evaluation:
    """Precision, recall and F1 of the stored matches, on ambiguous and on all judged glosses.

    Given `repeats` or any option of `match`, it scores fresh matches instead, and stores nothing. With a
    `seed_fraction` below 1, each repeat draws other seeds, and they are left out of what is judged.
    """
    from glofin_graph.evaluation import Evaluation, ambiguous_glosses
    from glofin_graph.matching.trials import trials
    from glofin_graph.store.glosses import read_glosses
    from glofin_graph.store.knowledge import read_kb
    from glofin_graph.store.matches import read_pairs
    from glofin_graph.text.heads import with_heads

    store, labels = workspace.store, read_gold(user_path(gold))
    if repeats < 1:
        raise UsageError("--repeats must be 1 or more.")
    kb_record = store.require("kb", kb)
    if options or repeats > 1:
        settings = MatchOptions.given(**options)
        if repeats > 1 and settings.seed_fraction == 1:
            raise UsageError("--repeats goes with a --seed-fraction below 1. With every seed, each repeat is the same.")
        pool_record = pool_to_match(store, kb, pool)
        problem = read_problem(store, kb_record, pool_record, settings)
        knowledge, answers = problem.kb, trials(problem, settings, repeats)
    else:
        (run,) = matched(store, [kb], pool)
        pool_record = store.require("glosses", run.details["pool"])
        knowledge = read_kb(store.connection, kb_record, facts=False)
        answers = iter([(read_pairs(store.connection, run).filter("chosen"), labels["gloss"].clear())])
    judged = with_heads(read_glosses(store.connection, pool_record, labels["gloss"].to_list()), knowledge.names["name"])
    if judged.is_empty():
        raise InputError(
            user_path(gold), f"none of its glosses is in {pool_record}. The gloss column holds the pool's ids."
        )
    return Evaluation.of(answers, labels, ambiguous_glosses(knowledge, judged))


def read_gold(path: Path) -> pl.DataFrame:
    """`gloss`, and the list of `entities` that are right for it."""
    import polars as pl

    from glofin_graph.readers.source import refuse
    from glofin_graph.readers.tables.any_format import read_table

    rows = read_table(path, ["gloss"], ["entities"])
    if rows["entities"].is_null().all():
        raise InputError(path, "no gloss has a right entity. List them in a column named entities.")
    twice = ~pl.col("gloss").is_first_distinct()
    refuse(path, rows, twice, "the gloss {gloss!r} is judged twice. List its entities in one cell, split by |.")
    entities = pl.col("entities").str.split("|").list.eval(pl.element().str.strip_chars()).fill_null([])
    return rows.select("gloss", entities)
