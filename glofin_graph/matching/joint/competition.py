"""A meaning has at most one entity, an entity at most one meaning, and either may stay unmatched."""

import numpy as np

from glofin_graph.arrays import Floats, Ints

CERTAIN = 25.0  # log odds that no rival can match, and that floating point can still subtract
ROUNDS = 30


def compete(meaning: Ints, entity: Ints, log_odds: Floats, rounds: int = ROUNDS) -> tuple[Floats, Floats]:
    """By belief propagation, each pair's probability, and the chance that the other meanings leave its entity free.

    A pair's odds are those of its being a match, against both its ends' staying unmatched.
    """
    odds = np.exp(log_odds.clip(-CERTAIN, CERTAIN))
    free = np.ones(len(odds))
    for _ in range(rounds):
        wanted = odds * free
        bid = odds / (1 + np.bincount(meaning, wanted)[meaning] - wanted)
        free = 1 / (1 + np.bincount(entity, bid)[entity] - bid)
    wanted = odds * free
    return wanted / (1 + np.bincount(meaning, wanted)[meaning]), free
