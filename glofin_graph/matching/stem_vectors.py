"""In a very large job, only the glosses that compete are all encoded. Other texts get estimates from their words."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, by_blocks, main_axes
from glofin_graph.matching import settings
from glofin_graph.matching.pairs import Pairs, name_hashes
from glofin_graph.parallel import on_threads
from glofin_graph.text.names import qualifier


def worth_encoding(pairs: Pairs) -> Bools:
    """For each gloss: its text must choose among candidates or rivals, or back a doubtful name; or it is in a sample
    of the rest. The sample follows from the titles alone.
    """
    exact = pairs.exact
    shared = (np.bincount(pairs.gloss)[pairs.gloss] > 1) | (np.bincount(pairs.entity)[pairs.entity] > 1)
    doubtful = pairs.table.select(pl.col("alias") | pl.col("title_alias") | qualifier(pl.col("title")).is_not_null())
    wanted = np.bincount(pairs.gloss, shared | ~exact | doubtful.to_series().to_numpy()) > 0
    clear = np.flatnonzero(~wanted)
    if len(clear) > settings.MAX_ENCODED_CLEAR_GLOSSES:
        lots = name_hashes(pairs.glosses["title"][clear])
        clear = clear[np.argsort(lots, kind="stable")[: settings.MAX_ENCODED_CLEAR_GLOSSES]]
    wanted[clear] = True
    return wanted


@dataclass(frozen=True, eq=False)
class StemVectors:
    """A text's sentence vector ≈ mean + (Σ table[stem] / √stems) · axesᵀ, over the `known` stems that it holds.

    The table is a ridge regression on the texts that were encoded.
    """

    known: Ints
    mean: Floats
    axes: Floats
    table: Floats

    @classmethod
    def fit(cls, stems: Sparse, vectors: Floats) -> StemVectors:
        known = np.flatnonzero(np.bincount(stems.indices) >= settings.LEAST_STEM_COUNT)
        mean, axes = vectors.mean(axis=0), main_axes(vectors, settings.STEM_DIMENSIONS)
        halves = np.array_split(vectors @ axes - mean @ axes, 2, axis=1)
        return cls(known, mean, axes, np.hstack(list(on_threads(partial(_ridge, _scaled(stems[:, known])), halves))))

    def estimate(self, stems: Sparse) -> Floats:
        """Texts × dimensions. They are shorter than 1, the more so the less the words say."""
        held = _scaled(stems[:, self.known])
        return by_blocks(lambda at: held[at] @ self.table @ self.axes.T + self.mean, (held.shape[0], len(self.mean)))


def _ridge(x: Sparse, targets: Floats) -> Floats:
    """Conjugate gradients on (XᵀX + λI) weights = Xᵀ targets, preconditioned by the diagonal."""
    transposed, ridge = x.T.tocsr(), np.float32(settings.STEM_RIDGE)
    inverse_diagonal = 1 / (transposed.power(2).sum(axis=1) + ridge)[:, None]
    residual = transposed @ targets
    weights: Floats = np.zeros_like(residual)
    direction = residual * inverse_diagonal
    size = np.vdot(residual, direction)
    for _ in range(settings.STEM_STEPS):
        pushed = transposed @ (x @ direction) + ridge * direction
        stride = size / max(np.vdot(direction, pushed), 1e-12)
        weights += stride * direction
        residual -= stride * pushed
        steepest = residual * inverse_diagonal
        size, earlier = np.vdot(residual, steepest), max(size, 1e-12)
        direction = steepest + size / earlier * direction
    return weights


def _scaled(stems: Sparse) -> Sparse:
    counts = np.diff(stems.indptr)
    shares = np.repeat(counts.clip(1).astype(np.float32) ** -0.5, counts)
    return csr_array((shares, stems.indices, stems.indptr), stems.shape)
