"""The four gloss-finding sets, and a generated KB of the size of the paper's NELL."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import polars as pl

from glofin_graph.evaluation import Evaluation, ambiguous_glosses
from glofin_graph.kb.records import GlossPool, KnowledgeBase
from glofin_graph.matching import posing
from glofin_graph.matching.options import MatchOptions
from glofin_graph.matching.paper import class_models, em
from glofin_graph.matching.paper.labels import label_glosses, labeller
from glofin_graph.matching.trials import trials
from glofin_graph.readers import read_glosses, read_kb
from glofin_graph.readers.tables.any_format import read_table
from glofin_graph.reports.tables import write_table
from glofin_graph.text.names import name_key
from glofin_graph.text.words import count_words
from glofin_graph.verbs.evaluate import read_gold

WIKIPEDIA, WORDNET = "wikipedia/glosses.tsv.gz", "wordnet/glosses.tsv.gz"
SETS = {
    "nell": (WIKIPEDIA, "wikipedia/gold-nell.tsv"),
    "freebase": (WIKIPEDIA, "wikipedia/gold-freebase.tsv"),
    "wordnet/taxonomy": (WORDNET, "wordnet/gold-taxonomy.tsv.gz"),
    "wordnet/supersense": (WORDNET, "wordnet/gold-supersense.tsv.gz"),
}
PAPER_ENTITIES, PAPER_CLASSES, PAPER_GLOSSES = 1_670_000, 275, 247_000


@cache
def read_pool(path):
    return read_glosses([path]).records.glosses


def pose(kb, glosses):
    """With the paper's exact candidates."""
    return posing.pose(kb, glosses, MatchOptions("nb"))


@dataclass(frozen=True)
class DataSet:
    data: Path
    name: str

    @cached_property
    def kb(self):
        return read_kb([self.data / self.name]).records

    @property
    def glosses(self):
        return read_pool(self.data / SETS[self.name][0])

    @cached_property
    def gold(self):
        return read_gold(self.data / SETS[self.name][1])

    @cached_property
    def ambiguous(self):
        return ambiguous_glosses(self.kb, self.glosses)

    @cached_property
    def problem(self):
        return pose(self.kb, self.glosses)

    def evaluate(self, repeats=1, problem=None, **options):
        return Evaluation.of(
            trials(problem or self.problem, MatchOptions(**options), repeats), self.gold, self.ambiguous
        )


def generate(data, scale=1.0):
    """A KB and a pool of real abstracts that all have a candidate, a fifth of them two or three.

    The ontology is NELL's with a few more leaves. Each abstract's own entity is put where Naive Bayes, trained on
    NELL's seeds, puts the abstract, so that the categories can be learned; all other entities are placed at random.
    """
    rng, nell = np.random.default_rng(0), DataSet(data, "nell")
    pool = nell.glosses.filter(name_key(pl.col("title")).is_first_distinct()).sample(int(PAPER_GLOSSES * scale), seed=0)
    given, ids = nell.problem, nell.kb.categories["id"]
    seeds, vocabulary = count_words(given.glosses["text"].gather(given.pair_gloss[given.seeds]))
    scorer = class_models.naive_bayes(*em.class_sums(seeds, nell.kb.membership[given.pair_entity[given.seeds]]))
    flat = labeller(given.ontology, MatchOptions("nb", flat=True))
    own = ids.gather(label_glosses(scorer, flat, count_words(pool["text"], vocabulary)[0]).indices)

    extra = [{"id": f"extra{n}", "name": f"extra{n}", "parents": [ids[n]]} for n in range(PAPER_CLASSES - len(ids))]
    categories = pl.concat([nell.kb.categories, pl.DataFrame(extra)], how="diagonal")
    names = pl.concat([pool["title"], pool["title"].head(pool.height // 5), pool["title"].head(pool.height // 10)])
    size = int(PAPER_ENTITIES * scale)
    numbers = pl.int_range(size, eager=True).cast(pl.String)
    elsewhere = categories["id"].gather(rng.integers(PAPER_CLASSES, size=size - pool.height))
    entities = pl.DataFrame(
        {
            "id": "e" + numbers,
            "name": pl.concat([names, "unnamed thing " + numbers[len(names) :]]),
            "categories": pl.concat([own, elsewhere]),
        }
    )
    return KnowledgeBase.build(
        entities.with_columns(pl.concat_list("categories")), categories, nell.kb.mutex
    ), GlossPool.build(pool)


def with_facts(kb):
    """Two random relationships for each entity, a year for half of them, and one node with 100,000 neighbours."""
    rng, ids = np.random.default_rng(0), kb.entities["id"]
    others = ids.gather(rng.integers(len(ids), size=2 * len(ids)))
    relations = pl.DataFrame({"subject": pl.concat([ids, ids]), "object": others})
    relations = relations.with_columns(relation=pl.format("relation {}", pl.int_range(pl.len()) % 20))
    hub = ids.head(100_000).to_frame("subject").with_columns(object=pl.lit(ids[0]), relation=pl.lit("part of"))
    years = ids.gather_every(2).to_frame("entity").with_columns(property=pl.lit("year"))
    years = years.with_columns(value=rng.integers(1800, 2020, size=years.height))
    return KnowledgeBase.build(kb.entities, kb.categories, kb.mutex, pl.concat([relations, hub]), years)


def write_large_pool(data, times, path):
    """The Wikipedia pool, and copies of it in which each title has the last word of another."""
    pool, title = read_pool(data / WIKIPEDIA).select("id", "title", "text"), pl.col("title")
    with path.open("wb") as file:
        for copy in range(times):
            last = title.str.replace(r" \(.*", "").str.extract(r"(\S+)$").shuffle(seed=copy)
            rows = pool.with_columns(id=pl.col("id") + f"-{copy}", title=title.str.replace(r" \S+$", "") + " " + last)
            (rows if copy else pool).write_csv(file, separator="\t", quote_style="never", include_header=not copy)


def write_sentences(names, path):
    """A parsed sentence about each name."""
    sentence = "1\t{0}\t{0}\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\twins\twin\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    path.write_text("".join(map(sentence.format, names)))


def accept_all(sheet):
    """Fill in a review sheet."""
    keys = [
        "entity",
        "hash",
        "gloss",
        "relation",
        "left",
        "right",
        "left_kb",
        "right_kb",
        "left_version",
        "right_version",
    ]
    rows = read_table(sheet, ["decision"], keys)
    write_table(rows.select(*(key for key in keys if rows[key].count()), decision=pl.lit("accept")), sheet)
