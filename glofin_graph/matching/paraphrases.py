"""Finds glosses that say the same thing. They are one group, and do not compete with each other.

How alike two glosses must be depends on the pool: where most things are defined twice, a fair likeness is enough.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csgraph, csr_array
from scipy.special import logit

from glofin_graph.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    best_of_each,
    by_blocks,
    indicator,
    numbered,
    paired_sparse_dots,
    ranks,
    together,
)
from glofin_graph.matching import settings
from glofin_graph.matching.likeness import likeness
from glofin_graph.matching.pairs import Pairs
from glofin_graph.matching.prepared import PreparedProblem

_MAX_ROUNDS = 4
_THRESHOLD_STEPS = 8


@dataclass(frozen=True, eq=False)
class Rivals:
    """Glosses `a` and `b` share a candidate, and are alike `by_wording` and `by_statements`.

    copies: for each gloss, a number that only its exact copies share.
    lone: for each gloss, whether just one entity bears its name.
    """

    pairs: Pairs
    copies: Ints
    lone: Bools
    a: Ints
    b: Ints
    by_wording: Floats
    by_statements: Floats

    @classmethod
    def of(cls, problem: PreparedProblem) -> Rivals:
        pairs = problem.pairs
        copies = pairs.glosses.select(pl.struct("title", "text").rle_id()).to_series().to_numpy().astype(np.int64)
        named = pairs.exact | pairs.table["variation"].is_in(["spelling", "order"]).fill_null(False).to_numpy()
        original = np.flatnonzero(named & (np.diff(copies, prepend=-1)[pairs.gloss] > 0))
        a, b = _rivals(pairs, original)
        candidates = np.bincount(pairs.gloss, named)
        suitors = np.zeros(len(candidates), dtype=np.int64)
        np.maximum.at(
            suitors, pairs.gloss, np.bincount(pairs.entity[original], minlength=pairs.entities.height)[pairs.entity]
        )
        # Glosses that could each have an entity of their own are less likely to be paraphrases.
        short = suitors > candidates
        penalty = settings.ENOUGH_ENTITIES * ~(short[a] | short[b])
        by_wording, by_statements = likeness(problem, a, b)
        return cls(pairs, copies, candidates == 1, a, b, by_wording - penalty, by_statements - penalty)

    def grouped(self, log_odds: Floats, particulars: Floats) -> tuple[Ints, Ints]:
        """Two numberings of the glosses. In the first, paraphrases share a number; in the second, so do all that agree.

        Two glosses count as less alike if the pairs' `log_odds` lead them to different entities. However alike they
        read, they stay apart if their `particulars` differ: the part of the log odds that is about one entity alone.
        """
        apart = self._discord(log_odds) / settings.LIKENESS_SLOPE
        apart[self._widest_gap(particulars) > settings.MAX_PARTICULAR_GAP] = np.inf
        paraphrases = _merged(self.copies, self.a, self.b, self.by_wording - apart, self.lone)
        return paraphrases, _merged(paraphrases, self.a, self.b, self.by_statements - apart, self.lone)

    def _discord(self, log_odds: Floats) -> Floats:
        """max(0, −log(n · Σ p[a, e] · p[b, e])), where p is a gloss's own choice among n: its candidates, and none."""
        gloss, odds = self.pairs.gloss, self._odds(log_odds)
        none, options = 1 / (1 + odds.sum(axis=1)), 1 + np.bincount(gloss)
        same = (1 + paired_sparse_dots(odds, self.a, odds, self.b)) * none[self.a] * none[self.b]
        discord: Floats = -np.log((same * np.maximum(options[self.a], options[self.b])).clip(max=1))
        return discord

    def _widest_gap(self, log_odds: Floats) -> Floats:
        """Between the two glosses' log odds, on any entity that is a candidate of both."""
        odds, against = self._odds(log_odds), self._odds(-log_odds)

        def widest(at: slice) -> Floats:
            a, b = self.a[at], self.b[at]
            ratios = odds[a].multiply(against[b]).maximum(odds[b].multiply(against[a]))
            gaps: Floats = np.log(ratios.max(axis=1).toarray().ravel())
            return gaps

        return by_blocks(widest, (len(self.a),))

    def _odds(self, log_odds: Floats) -> Sparse:
        """Glosses × entities."""
        return csr_array((np.exp(log_odds.clip(*settings.LOG_ODDS_RANGE)), (self.pairs.gloss, self.pairs.entity)))


def _merged(group: Ints, a: Ints, b: Ints, alike_by: Floats, lone: Bools) -> Ints:
    """Join the groups whose glosses `a` and `b` are alike enough on average. A `lone` gloss has one candidate."""
    for _ in range(_MAX_ROUNDS):
        first, link = numbered(group[a], group[b])
        left, right = group[a][first], group[b][first]
        mean = np.bincount(link, alike_by) / np.bincount(link)
        nearest = np.zeros(len(group))
        np.maximum.at(nearest, left[left != right], mean[left != right])
        # The glosses of a name that only one entity bears show best how often the pool repeats itself.
        alike = (left != right) & (mean > _least_likeness(nearest[np.unique(group[lone])]))
        if not alike.any():
            break
        left, right = _pair_off(left[alike], right[alike], mean[alike])
        size = int(group.max()) + 1
        group = csgraph.connected_components(indicator(left, right, (size, size)), directed=False)[1][group]
    return group


def _least_likeness(nearest: Floats) -> float:
    """The likeness at which a paraphrase is as probable as another sense, given how many of `nearest` are."""
    least, imagined = settings.EVEN_LIKENESS, settings.PRIOR_PARAPHRASE_GLOSSES
    for _ in range(_THRESHOLD_STEPS):
        rate = ((nearest > least).sum() + settings.PRIOR_PARAPHRASE_RATE * imagined) / (len(nearest) + imagined)
        least = float(np.clip(settings.EVEN_LIKENESS - logit(rate) / settings.LIKENESS_SLOPE, *settings.LIKENESS_RANGE))
    return least


def _rivals(pairs: Pairs, rows: Ints) -> tuple[Ints, Ints]:
    """Glosses that share a candidate, both ways round."""
    rows = rows[np.bincount(pairs.entity[rows])[pairs.entity[rows]] <= settings.MAX_COMPARED_GLOSSES]
    rows = rows[ranks(pairs.gloss[rows], np.zeros(len(rows))) < settings.MAX_COMPARED_GLOSSES]
    a, b = (pairs.gloss[side] for side in together(pairs.entity, rows))
    first, _ = numbered(a, b)
    return a[first], b[first]


def _pair_off(left: Ints, right: Ints, mean: Floats) -> tuple[Ints, Ints]:
    """Greedily take the most alike two at a time, so that no chain of likenesses joins two senses."""
    taken = np.zeros(len(left), dtype=bool)
    open_ = np.arange(len(left))
    while open_.size:
        best = open_[best_of_each(left[open_], mean[open_].round(5))]
        choice = np.full(max(left.max(), right.max()) + 1, -1)
        choice[left[best]] = right[best]
        mutual = best[choice[right[best]] == left[best]]
        if not mutual.size:
            break
        taken[mutual] = True
        open_ = open_[~np.isin(left[open_], left[mutual]) & ~np.isin(right[open_], left[mutual])]
    return left[taken], right[taken]
