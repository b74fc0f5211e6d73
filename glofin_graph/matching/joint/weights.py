"""Learns, without labels, how far to trust each piece of evidence in this KB and how often a name match is right.

The pairs are a mixture of matches and non-matches. EM alternates between the competition, which says which is
which, and three logistic regressions on its answer.
"""

from dataclasses import dataclass

import numpy as np

from glofin_graph.arrays import Floats, Ints
from glofin_graph.matching.joint.competition import compete
from glofin_graph.matching.joint.regression import Belief

# Where learning starts, and all there is to go by in a tiny KB: each weight, give or take.
SIGNALS = {
    "ratio": (0.5, 0.05),
    "own": (4, 0.1),
    "nearest": (-1, 0.3),
    "excluded": (-3, 0.3),
    "included": (1, 0.1),
    "foreign": (-4, 0.4),
}
FORMS = {
    "constant": (2, 0.3),
    "alias": (-0.5, 0.3),
    "respelled": (-0.5, 0.6),
    "qualified": (-1, 0.2),
    "same_qualifier": (2, 0.3),
    "other_qualifier": (-2, 0.3),
    "has_aliases": (0, 0.3),
    "names": (0, 0.3),
    "candidates": (-0.5, 0.3),
    "kind_size": (0, 0.1),
}
_FORMS = Belief.of(*FORMS.values())
_BOTH = Belief.of(*SIGNALS.values(), *FORMS.values())
_PRIOR_ROUNDS = 6


@dataclass(frozen=True, eq=False)
class Weights:
    """Three models of which pairs match.

    given_all: each pair alone, from its signals and forms.
    given_forms: each pair alone, from its forms. The difference is the signals' log likelihood ratio.
    prior: pairs in competition, from their forms.
    """

    given_all: Floats
    given_forms: Floats
    prior: Floats

    @classmethod
    def initial(cls) -> "Weights":
        return cls(_BOTH.mean, _FORMS.mean, _FORMS.mean)

    @property
    def combined(self) -> Floats:
        """The weights of the signals and the forms in a pair's log odds."""
        return self.given_all + np.pad(self.prior - self.given_forms, (len(SIGNALS), 0))

    @property
    def sharpened(self) -> Floats:
        """The weights to decide by. Senses of one name share a topic, which flattens the slope that EM sees in each
        pair alone; between rivals the topic cancels, so the likelihood ratios keep at least their first weight."""
        return np.concatenate([[max(self.combined[0], SIGNALS["ratio"][0])], self.combined[1:]])

    def improved(self, features: Floats, meaning: Ints, entity: Ints, probability: Floats, true: Floats) -> "Weights":
        """One M step. `probability` is from the competition, and `true` also counts twins of the winner."""
        forms = features[:, len(SIGNALS) :]
        expected, _ = compete(meaning, entity, forms @ self.prior, _PRIOR_ROUNDS)
        return Weights(
            _BOTH.step(self.given_all, features, true),
            _FORMS.step(self.given_forms, forms, true),
            _FORMS.step(self.prior, forms, probability, expected),
        )
