"""Newton's method for logistic models whose weights have a Gaussian prior."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from glofin_graph.arrays import Floats

_MIN_CURVATURE = 0.005  # keeps a step short where the probabilities are all near 0 or 1


@dataclass(frozen=True, eq=False)
class Belief:
    """What the weights are taken to be before any data, and give or take how much."""

    mean: Floats
    spread: Floats

    @classmethod
    def of(cls, *weights: tuple[float, float]) -> "Belief":
        return cls(*np.array(weights, dtype=np.float64).T)

    def step(self, weights: Floats, features: Floats, target: Floats, predicted: Floats | None = None) -> Floats:
        """Move the weights so that the predictions, by default logistic, get the target's sum for each feature."""
        if predicted is None:
            predicted = expit(features @ weights)
        curvature = (features.T * (predicted * (1 - predicted) + _MIN_CURVATURE)) @ features
        gradient = features.T @ (target - predicted) - (weights - self.mean) / self.spread**2
        move = np.linalg.solve(curvature + np.diag(self.spread**-2), gradient)
        longest = np.abs(features @ move).mean() if len(features) else 0
        return weights + move / max(1.0, float(longest))
