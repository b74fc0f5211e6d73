"""Some KBs hold one thing several times. Such duplicates should not split a gloss's probability between them.

Two candidates of a gloss can be duplicates only if no mutex constraint separates them.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from glofin_graph.arrays import Bools, Floats, Ints, numbered, ranks, together
from glofin_graph.matching import settings
from glofin_graph.matching.prepared import PreparedProblem


@dataclass(frozen=True, eq=False)
class Duplicates:
    """Edge `other` might be true as well if edge `winner` is. `implied`: its categories follow from the winner's."""

    winner: Ints
    other: Ints
    implied: Bools

    @classmethod
    def among(cls, problem: PreparedProblem, group: Ints, pair: Ints, log_odds: Floats) -> Duplicates:
        """Among edges that have the given `group` of glosses, first `pair` and `log_odds`."""
        sets, held = problem.category_sets, problem.category_set[pair]
        likeliest = ranks(group, log_odds) < settings.MAX_DUPLICATE_CANDIDATES
        winner, other = together(group, np.flatnonzero(likeliest & problem.pairs.exact[pair]))
        first, at = numbered(held[winner], held[other])
        narrow, broad = sets.labels[held[winner[first]]], sets.labels[held[other[first]]]
        implied = (narrow.multiply(broad).sum(axis=1) == broad.sum(axis=1))[at]
        possible = ~problem.ontology.clash(narrow, broad)[at] & sets.stated[held[winner]] & sets.stated[held[other]]
        return cls(winner[possible], other[possible], implied[possible])

    def rate(self, probability: Floats, free: Floats, coverage: float) -> float:
        """The share of these that are duplicates: 1 − P(the other entity has a gloss of its own) / coverage.

        A distinct thing would have one as often as any entity, which is the `coverage`. A duplicate has none.
        """
        cases = probability[self.winner]
        shortfall = cases @ (1 - (1 - free[self.other]) / max(coverage, 1e-9))
        return float(np.clip(shortfall / (cases.sum() + settings.PRIOR_DUPLICATE_CASES), *settings.DUPLICATE_RATES))

    def chance(self, rate: float, log_odds: Floats, free: Floats) -> Floats:
        """P(other | winner) = σ(logit rate + how much worse the other fits + log P(its entity is free))."""
        fit = np.where(self.implied, 0, np.minimum(log_odds[self.other] - log_odds[self.winner], 0))
        chance: Floats = expit(logit(rate) + fit + np.log(free[self.other]))
        return chance

    def shared(self, probability: Floats, chance: Floats) -> Floats:
        """The probability that each edge is true, as the winner or as its duplicate."""
        return (probability + np.bincount(self.other, probability[self.winner] * chance, len(probability))).clip(0, 1)
