"""How far to trust each column of evidence in this KB and pool, learned without labels.

The pairs are a mixture of matches and non-matches. EM alternates between the competition, which says which is
which, and three logistic regressions on its answer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats
from glofin_graph.matching import settings
from glofin_graph.matching.assignment import Edges, Posterior
from glofin_graph.matching.competition import compete
from glofin_graph.matching.features.feature import Arrays, Feature
from glofin_graph.matching.regression import Prior

RATIO, CONSTANT = "ratio", "constant"
_RATIO_PRIOR = 0.5, 0.05  # the features' ratios overlap, so each counts half
_CONSTANT_PRIOR = 2, 0.3  # most glosses define an entity of their title, if there is one
_REGRESSIONS = "given_all", "given_forms", "prior"


@dataclass(frozen=True, eq=False)
class Weights:
    """log odds = given_all · [signals, forms] − given_forms · forms + prior · forms.

    given_all: a regression of each pair alone on its signals and forms.
    given_forms: the same on its forms only. The difference of the two is the signals' log likelihood ratio.
    prior: the log odds from the forms, of pairs in competition.
    ratios: the columns that are log likelihood ratios already. Their sum is the signal "ratio".
    """

    ratios: Sequence[str]
    signals: Mapping[str, tuple[float, float]]
    forms: Mapping[str, tuple[float, float]]
    given_all: Floats
    given_forms: Floats
    prior: Floats

    @classmethod
    def of(cls, features: Sequence[Feature], saved: Arrays) -> Weights:
        """The `saved` weights, by name. Any other starts at its prior."""
        signals = {RATIO: _RATIO_PRIOR} | {name: prior for each in features for name, prior in each.signals.items()}
        forms = {CONSTANT: _CONSTANT_PRIOR} | {name: prior for each in features for name, prior in each.forms.items()}

        def start(regression: str, priors: Mapping[str, tuple[float, float]]) -> Floats:
            return np.array([saved.get(f"{regression}/{name}", mean) for name, (mean, _) in priors.items()], float)

        ratios = [name for feature in features for name in feature.ratios]
        return cls(ratios, signals, forms, *map(start, _REGRESSIONS, (signals | forms, forms, forms), strict=True))

    def to_arrays(self) -> Arrays:
        names = [*self.signals, *self.forms], self.forms, self.forms
        return {
            f"{regression}/{name}": np.array(weight)
            for regression, columns in zip(_REGRESSIONS, names, strict=True)
            for name, weight in zip(columns, getattr(self, regression), strict=True)
        }

    def columns(self, scores: pl.DataFrame) -> Floats:
        """Pairs × weights, from a table of scored pairs."""
        scores = scores.with_columns(pl.sum_horizontal(0.0, *self.ratios).alias(RATIO), pl.lit(1.0).alias(CONSTANT))
        return scores.select(pl.col(*self.signals, *self.forms).cast(pl.Float64)).to_numpy()

    def prior_and_ratio(self, columns: Floats) -> tuple[Floats, Floats]:
        """The two parts of each row's deciding log odds: before its text is read, and the text's likelihood ratio."""
        prior = columns[:, len(self.signals) :] @ self.prior
        return prior, columns @ self.deciding - prior

    @property
    def combined(self) -> Floats:
        return self.given_all + np.pad(self.prior - self.given_forms, (len(self.signals), 0))

    @property
    def deciding(self) -> Floats:
        """As `combined`, but the ratio keeps at least its prior weight.

        Senses of one name share a topic, which flattens the slope that EM sees in each pair alone. Between rivals the
        topic cancels.
        """
        return np.concatenate([[max(self.combined[0], _RATIO_PRIOR[0])], self.combined[1:]])

    def by_name(self) -> dict[str, float]:
        """The deciding weight of every column."""
        named = dict(zip([*self.signals, *self.forms], self.deciding.tolist(), strict=True))
        return named | dict.fromkeys(self.ratios, named[RATIO])

    def improved(self, columns: Floats, edges: Edges, posterior: Posterior) -> Weights:
        """One M step."""
        forms = columns[:, len(self.signals) :]
        of_forms, of_all = Prior.of(*self.forms.values()), Prior.of(*self.signals.values(), *self.forms.values())
        expected, _ = compete(edges.group, edges.entity, forms @ self.prior, settings.PRIOR_COMPETITION_ROUNDS)
        return replace(
            self,
            given_all=of_all.step(self.given_all, columns, posterior.probability),
            given_forms=of_forms.step(self.given_forms, forms, posterior.probability),
            prior=of_forms.step(self.prior, forms, posterior.winner, expected),
        )
