"""Gloss finding as categorisation, which GLOFIN and the SVM share: seeds go in, labels come out, entities follow."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, best_of_each
from glofin_graph.matching.problem import Problem
from glofin_graph.text.words import Vocabulary, count_words, drop_stop_words


@dataclass(frozen=True, eq=False)
class Examples:
    """Term frequencies. The seeds include the glosses that came with the KB."""

    vocabulary: Vocabulary
    seeds: Sparse
    seed_entities: Ints
    unlabelled: Sparse

    @classmethod
    def of(cls, problem: Problem, vocabulary: Vocabulary | None = None) -> Examples:
        own = problem.kb.entities["gloss"]
        counts, vocabulary = count_words(pl.concat([problem.glosses["text"], own.drop_nulls()]), vocabulary)
        counts = drop_stop_words(counts, vocabulary)
        rows = np.concatenate([problem.pair_gloss[problem.seeds], np.arange(problem.glosses.height, counts.shape[0])])
        entities = np.concatenate([problem.pair_entity[problem.seeds], np.flatnonzero(own.is_not_null().to_numpy())])
        return cls(vocabulary, counts[rows], entities, counts[np.flatnonzero(unlabelled_glosses(problem))])


def unlabelled_glosses(problem: Problem) -> Bools:
    return ~np.isin(np.arange(problem.glosses.height), problem.pair_gloss[problem.seeds])


def choose_entities(problem: Problem, labels: Sparse) -> tuple[Bools, Floats, pl.Series]:
    """A seed keeps its entity. Any other gloss takes the deepest candidate whose own category is among its labels.

    `labels` holds a positive score for each label of each unlabelled gloss. The confidence is a candidate's share of
    the score that the gloss's candidates have in all.
    """
    unlabelled = unlabelled_glosses(problem)
    open_ = np.flatnonzero(unlabelled[problem.pair_gloss] & problem.pairs["verdict"].is_null().to_numpy())
    row = (np.cumsum(unlabelled) - 1)[problem.pair_gloss[open_]]
    held = problem.kb.membership[problem.pair_entity[open_]].tocoo()
    score = np.asarray(labels[row[held.row], held.col]) if held.nnz else np.zeros(0)
    pair, category, score = open_[held.row[score > 0]], held.col[score > 0], score[score > 0]

    support = np.bincount(pair, score, minlength=problem.pairs.height) + problem.seeds
    deepest = best_of_each(pair, problem.ontology.depth[category], score)
    depth = np.full(problem.pairs.height, -1)
    depth[pair[deepest]] = problem.ontology.depth[category[deepest]]
    chosen = best_of_each(problem.pair_gloss, support > 0, depth, support) & (support > 0)
    confidence = support / np.maximum(np.bincount(problem.pair_gloss, support)[problem.pair_gloss], 1e-300)

    label = pl.repeat(None, problem.pairs.height, dtype=pl.String, eager=True)
    label.scatter(pair[deepest], problem.kb.categories["name"].gather(category[deepest]))
    reason = (
        pl.when("seed")
        .then(pl.lit("It is a seed: the gloss has no other candidate."))
        .otherwise(pl.format("Its category '{}' is among the gloss's labels.", "label"))
        .fill_null("None of its categories is among the gloss's labels.")
    )
    reasons = pl.DataFrame({"seed": problem.seeds, "label": label}).select(pl.concat_list(reason)).to_series()
    return chosen, confidence, reasons
