"""Newton's method for logistic models whose weights have a Gaussian prior."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from glofin_graph.arrays import Floats

_MIN_CURVATURE = 0.005  # keeps a step short where the probabilities are all near 0 or 1
_STEPS = 12


@dataclass(frozen=True, eq=False)
class Prior:
    """w ~ N(mean, diag(spread²)): what the weights are taken to be before any data, and give or take how much."""

    mean: Floats
    spread: Floats

    @classmethod
    def of(cls, *weights: tuple[float, float]) -> Prior:
        return cls(*np.array(weights, dtype=np.float64).reshape(-1, 2).T)

    def fit(self, columns: Floats, target: Floats) -> Floats:
        """The most probable w for P(target = 1) = σ(columns · w). `columns` is examples × weights."""
        weights = self.mean
        for _ in range(_STEPS):
            weights = self.step(weights, columns, target)
        return weights

    def step(self, weights: Floats, columns: Floats, target: Floats, predicted: Floats | None = None) -> Floats:
        """Move the weights so that the predictions, by default logistic, get the target's sum for each column."""
        if predicted is None:
            predicted = expit(columns @ weights)
        curvature = (columns.T * (predicted * (1 - predicted) + _MIN_CURVATURE)) @ columns
        gradient = columns.T @ (target - predicted) - (weights - self.mean) / self.spread**2
        move = np.linalg.solve(curvature + np.diag(self.spread**-2), gradient)
        longest = np.abs(columns @ move).mean() if len(columns) else 0
        return weights + move / max(1.0, float(longest))
