"""A softmax classifier of glosses into kinds, factored so that it is never dense in words × categories.

Each side maps a dense vector and a bag of features into one small space, and a gloss's score for a kind is the dot
product of the two. Training tells each gloss's kind from the other kinds in its batch, in proportion to their
frequency, so the score converges on log P(kind | gloss) / P(kind).
"""

from dataclasses import dataclass

import numpy as np

from glofin_graph.arrays import Floats, Ints, Sparse, compiled

DIMENSIONS = 96
BATCH = 512
EPOCHS = 4
MIN_STEPS = 200
MAX_EPOCHS = 10
_FIRST_SCALE = 4.0
_DROPOUT = 0.2
_FIRST_SQUARES = 10.0  # AdaGrad's starting sum of squared gradients
_GLOSS_RATES = 15.0, 0.15  # of the dense and the sparse weights
_KIND_RATES = 3.0, 0.3


@dataclass(frozen=True, eq=False)
class Side:
    """What a tower sees of each gloss or kind."""

    vectors: Floats
    bag: Sparse

    def __getitem__(self, rows: Ints) -> "Side":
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
        dense = np.eye(side.vectors.shape[1], DIMENSIONS, dtype=np.float32) * _FIRST_SCALE
        self.tower = Tower(dense, np.zeros((side.bag.shape[1], DIMENSIONS), dtype=np.float32))
        self._rates = rates
        self._dense_squares = _FIRST_SQUARES
        self._sparse_squares = np.full(side.bag.shape[1], _FIRST_SQUARES, dtype=np.float32)

    def descend(self, side: Side, gradient: Floats, pace: float) -> None:
        dense = side.vectors.T @ gradient
        self._dense_squares += float(np.vdot(dense, dense))
        self.tower.dense[:] -= pace * self._rates[0] / self._dense_squares**0.5 * dense
        bag, rate = side.bag, pace * self._rates[1]
        _descend_rows(self.tower.sparse, self._sparse_squares, bag.indptr, bag.indices, bag.data, gradient, rate)


def train(glosses: Side, kinds: Side, gloss: Ints, kind: Ints, weight: Floats) -> tuple[Tower, Tower]:
    """Fit both towers to the weighted examples `gloss[i]` is a `kind[i]`."""
    random = np.random.default_rng(0)
    left, right = _Learner(glosses, _GLOSS_RATES), _Learner(kinds, _KIND_RATES)
    per_epoch = -(-len(gloss) // BATCH)
    epochs = min(max(EPOCHS, MIN_STEPS // per_epoch), MAX_EPOCHS) if per_epoch else 0
    batches = [batch for _ in range(epochs) for batch in np.array_split(random.permutation(len(gloss)), per_epoch)]
    for done, batch in enumerate(batches):
        present, answer = np.unique(kind[batch], return_inverse=True)
        asked, offered = glosses[gloss[batch]], kinds[present]
        asked.bag.data *= (random.random(asked.bag.nnz) > _DROPOUT) / np.float32(1 - _DROPOUT)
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
