"""A softmax classifier of glosses into category sets, factored so that it is never dense in words × categories.

Each side maps a dense vector and a bag of features into one small space, and a gloss's score for a set is the dot
product of the two. Training tells each gloss's set from the other sets in its batch, in proportion to their
frequency, so the score converges on log P(set | gloss) / P(set).
"""

from dataclasses import dataclass

import numpy as np

from glofin_graph.arrays import Floats, Ints, Sparse, compiled
from glofin_graph.matching import settings


@dataclass(frozen=True, eq=False)
class Side:
    """What a tower sees of each gloss or set."""

    vectors: Floats
    bag: Sparse

    def __getitem__(self, rows: Ints) -> Side:
        return Side(self.vectors[rows], self.bag[rows])


@dataclass(frozen=True, eq=False)
class Tower:
    dense: Floats
    sparse: Floats

    def __call__(self, side: Side) -> Floats:
        placed: Floats = side.vectors @ self.dense + side.bag @ self.sparse
        return placed


class _Learner:
    """A tower under AdaGrad. It starts as a projection, so that an untrained pair of towers compares vectors."""

    def __init__(self, side: Side, rates: tuple[float, float]) -> None:
        dense = np.eye(side.vectors.shape[1], settings.DIMENSIONS, dtype=np.float32) * settings.FIRST_SCALE
        self.tower = Tower(dense, np.zeros((side.bag.shape[1], settings.DIMENSIONS), dtype=np.float32))
        self._rates = rates
        self._dense_squares = settings.FIRST_SQUARES
        self._sparse_squares = np.full(side.bag.shape[1], settings.FIRST_SQUARES, dtype=np.float32)

    def descend(self, side: Side, gradient: Floats, pace: float) -> None:
        dense = side.vectors.T @ gradient
        self._dense_squares += float(np.vdot(dense, dense))
        self.tower.dense[:] -= pace * self._rates[0] / self._dense_squares**0.5 * dense
        bag, rate = side.bag, pace * self._rates[1]
        _descend_rows(self.tower.sparse, self._sparse_squares, bag.indptr, bag.indices, bag.data, gradient, rate)


def train(glosses: Side, sets: Side, gloss: Ints, label: Ints, weight: Floats) -> tuple[Tower, Tower]:
    """Fit both towers to the weighted examples `gloss[i]` is of set `label[i]`."""
    random = np.random.default_rng(0)
    left, right = _Learner(glosses, settings.GLOSS_RATES), _Learner(sets, settings.CATEGORY_RATES)
    per_epoch = -(-len(gloss) // settings.BATCH)
    epochs = min(max(settings.EPOCHS, settings.MIN_STEPS // per_epoch), settings.MAX_EPOCHS) if per_epoch else 0
    epochs = min(epochs, max(1, settings.MAX_STEPS // max(per_epoch, 1)))
    batches = [batch for _ in range(epochs) for batch in np.array_split(random.permutation(len(gloss)), per_epoch)]
    for done, batch in enumerate(batches):
        present, answer = np.unique(label[batch], return_inverse=True)
        asked, offered = glosses[gloss[batch]], sets[present]
        asked.bag.data *= (random.random(asked.bag.nnz) > settings.DROPOUT) / np.float32(1 - settings.DROPOUT)
        placed, targets = left.tower(asked), right.tower(offered)
        error = placed @ targets.T + np.log(np.bincount(answer, weight[batch])).astype(np.float32)
        error = np.exp(error - error.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(batch)), answer] -= 1
        error *= weight[batch, None]
        pace = 1 - done / len(batches)
        left.descend(asked, error @ targets, pace)
        right.descend(offered, error.T @ placed, pace)
    for tower in left.tower, right.tower:
        tower.sparse[:] = tower.sparse.astype(np.float16)  # as it is saved, so that a saved model answers the same
    return left.tower, right.tower


@compiled
def _descend_rows(
    weights: Floats, squares: Floats, starts: Ints, columns: Ints, values: Floats, gradient: Floats, rate: float
) -> None:
    for row in range(len(starts) - 1):
        slope = gradient[row]
        norm = np.dot(slope, slope)
        for at in range(starts[row], starts[row + 1]):
            column = columns[at]
            squares[column] += norm * values[at] ** 2
            size = np.float32(rate * values[at] / np.sqrt(squares[column]))
            moved = weights[column]
            for dimension in range(len(slope)):
                moved[dimension] -= size * slope[dimension]
