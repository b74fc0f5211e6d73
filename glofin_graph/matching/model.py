"""Score: the features with their weights. A model is bound to one prepared problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats
from glofin_graph.matching import settings
from glofin_graph.matching.assignment import Edges, Posterior, assign
from glofin_graph.matching.duplicate_entities import Duplicates
from glofin_graph.matching.features.feature import Arrays, Feature
from glofin_graph.matching.paraphrases import Rivals
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.matching.weights import Weights
from glofin_graph.retrieval import SIMILAR


@dataclass(eq=False)
class Model:
    """log odds of a pair = Σ weight × column, over the columns of all the features."""

    problem: PreparedProblem
    features: Sequence[Feature]
    weights: Weights
    duplicate_rate: float

    @classmethod
    def of(cls, problem: PreparedProblem, features: Sequence[type[Feature]], saved: Arrays) -> Model:
        """With what is `saved`, and with its priors for the rest."""
        bound = [feature(problem, _under(feature.name, saved)) for feature in features]
        duplicate_rate = float(saved.get("duplicate_rate", settings.DUPLICATE_RATES[0]))
        return cls(problem, bound, Weights.of(bound, _under("weights", saved)), duplicate_rate)

    def score(self) -> pl.DataFrame:
        """The scored pairs: a row for each pair, with every feature's columns."""
        columns = {name: column for feature in self.features for name, column in feature.score().items()}
        return self.problem.pairs.table.select("source", "trust").with_columns(**columns)

    def log_odds(self, scores: pl.DataFrame) -> Floats:
        """For each pair. Where the title is not exactly a name, its `trust` takes the place of the forms' prior."""
        prior, ratio = self.weights.prior_and_ratio(self.weights.columns(scores))
        ratio = np.logaddexp(ratio, np.log(settings.MISLEADING_TEXTS))
        share = np.where(scores["source"].eq_missing(SIMILAR).to_numpy(), settings.SIMILAR_TEXT_SHARE, 1)
        log_odds: Floats = np.where(self.problem.pairs.exact, prior, scores["trust"].to_numpy()) + share * ratio
        return log_odds

    def edges(self, scores: pl.DataFrame) -> Edges:
        """Which glosses define the same thing depends on how they are scored."""
        weights, particular = self.weights.by_name(), [feature for feature in self.features if feature.particular]
        names = (name for feature in particular for name in (*feature.ratios, *feature.signals))
        particulars = sum((scores[name].to_numpy() * weights[name] for name in names), np.zeros(scores.height))
        return Edges.of(self.problem.pairs, self._rivals.grouped(self.log_odds(scores), particulars))

    @cached_property
    def _rivals(self) -> Rivals:
        return Rivals.of(self.problem)

    def observe(self) -> None:
        """Show the features how all the pairs now stand."""
        scores = self.score()
        edges = self.edges(scores)
        probability = self.assign(self.log_odds(scores), edges).probability[edges.of_pair]
        for feature in self.features:
            feature.observe(probability)

    def assign(self, of_pairs: Floats, edges: Edges) -> Posterior:
        log_odds = edges.mean @ of_pairs
        duplicates = Duplicates.among(self.problem, edges.group, edges.pair, log_odds)
        return assign(edges, log_odds, duplicates, self.duplicate_rate, settings.COMPETITION_ROUNDS)


def _under(prefix: str, arrays: Arrays) -> Arrays:
    return {name.partition("/")[2]: array for name, array in arrays.items() if name.startswith(f"{prefix}/")}
