"""Assign: scored pairs compete, under the curators' decisions."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, numbered
from glofin_graph.matching import settings
from glofin_graph.matching.competition import CERTAIN, compete
from glofin_graph.matching.duplicate_entities import Duplicates
from glofin_graph.matching.pairs import Pairs


@dataclass(frozen=True, eq=False)
class Edges:
    """What competes: an edge joins a `group` of glosses that define the same thing to an `entity`.

    pair: the first pair of each edge.
    of_pair: the edge of each pair.
    wording: for each pair, a number that glosses share only if they are paraphrases.
    mean: edges × pairs; it averages pairs into their edges.
    """

    group: Ints
    entity: Ints
    pair: Ints
    exact: Bools
    accepted: Bools
    rejected: Bools
    of_pair: Ints
    wording: Ints
    mean: Sparse

    @classmethod
    def of(cls, pairs: Pairs, groups: tuple[Ints, Ints]) -> Edges:
        """`groups` are the two numberings of `Rivals.grouped`."""
        wording, group = (numbers[pairs.gloss] for numbers in groups)
        verdict = pairs.table["verdict"]
        # A decision reaches a gloss's paraphrases, but not what merely agrees with it.
        decided = np.isin(group, group[verdict.is_not_null().to_numpy()])
        group = np.where(decided, group.max() + 1 + wording, group)
        pair, of_pair = numbered(group, pairs.entity)
        mean = csr_array((1 / np.bincount(of_pair)[of_pair], (of_pair, np.arange(len(pairs)))))
        accepted = mean @ verdict.fill_null(False).to_numpy() > 0
        rejected = (mean @ verdict.is_not_null().to_numpy() > 0) & ~accepted
        return cls(
            group[pair], pairs.entity[pair], pair, mean @ pairs.exact > 0, accepted, rejected, of_pair, wording, mean
        )

    def only(self, rows: Ints) -> Edges:
        """Some of the edges, to compete among themselves. What is held for each pair no longer applies."""
        return replace(
            self, **{name: values[rows] for name, values in vars(self).items() if name not in ("of_pair", "wording")}
        )


@dataclass(frozen=True, eq=False)
class Posterior:
    """One value for each edge.

    log_odds: as they competed, with the curators' decisions in force.
    winner: the probability that the edge is in the matching.
    free: that no other group takes its entity.
    probability: that it is true, as the winner or because its entity is a duplicate of the winner's.
    """

    log_odds: Floats
    winner: Floats
    free: Floats
    probability: Floats


def assign(edges: Edges, log_odds: Floats, duplicates: Duplicates, duplicate_rate: float, rounds: int) -> Posterior:
    decided = [edges.accepted, edges.rejected]
    log_odds = np.select(decided, [CERTAIN, -CERTAIN], log_odds.clip(*settings.LOG_ODDS_RANGE))
    winner, free = compete(edges.group, edges.entity, log_odds, rounds)
    probability = duplicates.shared(winner, duplicates.chance(duplicate_rate, log_odds, free))
    return Posterior(log_odds, winner, free, np.select(decided, [1, 0], probability))
