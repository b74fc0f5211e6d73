"""What the shortcuts of large jobs cost in F1, on sets that are too small to need them.

python -m benchmarks.shortcuts DATA_FOLDER
"""

import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import polars as pl

from benchmarks.data_sets import WIKIPEDIA, WORDNET, read_pool
from benchmarks.graphs import by_entity, matches, read_gold
from benchmarks.joint_sets import Task, development_sets
from benchmarks.measuring import print_markdown
from glofin_graph.matching import matcher, settings
from glofin_graph.matching.candidates.pool_index import index_pool, possible_glosses
from glofin_graph.matching.options import MatchOptions
from glofin_graph.matching.posing import pose
from glofin_graph.readers import read_kb
from glofin_graph.text.vectors import Encoder

ENCODED_SHARE, SAMPLED_SHARE = 6, 4  # one in so many, as at the paper's size


def estimated_vectors(data):
    gold = read_gold(data / "wordnet/gold-supersense.tsv.gz")
    with_facts = Task(read_kb([data / "graphs/wordnet"]).records, read_pool(data / WORDNET), gold)
    rows = []
    for name, task in *development_sets(data), ("graphs/wordnet", with_facts):
        problem, cells = task.problem(), []
        few = {"MAX_ENCODED_CLEAR_GLOSSES": problem.glosses.height // ENCODED_SHARE, "MAX_ENCODED_FACT_LISTS": 0}
        sampled = dict.fromkeys(
            ["MAX_SIMILARITY_EXAMPLES", "MAX_SPELLING_TEXTS"], problem.glosses.height // SAMPLED_SHARE
        )
        for limits in {name: getattr(settings, name) for name in few}, few, sampled | {"MAX_STEPS": 1}:
            with patch.multiple(settings, **limits):
                cells.append("{:.1f} / {:.1f}".format(*task.score(problem, matcher.match(problem, Encoder()))))
        rows.append([name, *cells])
    print_markdown(["F1, ambiguous / all", "By default", "Mostly estimated", "Learning less"], rows)


def index_of_titles(data):
    whole, pool = read_kb([data / "graphs/freebase"]).records, read_pool(data / WIKIPEDIA)
    kb = replace(whole, entities=whole.entities.sample(3000, seed=1).sort("id")).with_facts(
        whole.relations, whole.properties
    )
    judged = set(kb.entities["id"])
    gold = {id: right for id, right in read_gold(data / "graphs/gold-freebase.tsv.gz").items() if id in judged}
    ids, entries = index_pool(pool)
    found = possible_glosses(kb, pool.height, lambda keys: entries.filter(pl.col("key").is_in(keys.implode())))
    rows = []
    for title, glosses in (
        ("The whole pool", pool),
        ("The index", pool.filter(pl.col("id").is_in(ids[found].implode()))),
    ):
        problem = pose(kb, glosses, MatchOptions(), pool_size=pool.height)
        rows.append(
            [title, f"{glosses.height:,}", by_entity(matches(problem, matcher.match(problem, Encoder())), gold)[2]]
        )
    print_markdown(["3,000 entities of graphs/freebase", "Glosses read", "F1"], rows)


if __name__ == "__main__":
    for section in estimated_vectors, index_of_titles:
        section(Path(sys.argv[1]))
