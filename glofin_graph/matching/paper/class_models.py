"""The three class models of the paper (3.4, 4.3). Each turns per-class sums of features into a `Scorer`.

Shapes: `sums` is words × classes, `sizes` holds each class's number of glosses.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from glofin_graph.arrays import Floats, Sparse
from glofin_graph.matching.paper.scoring import Scorer

SMOOTHING = 0.1


def naive_bayes(sums: Sparse, sizes: Floats) -> Scorer:
    """P(word | class) = (n + α) / (N + αV). Only log(1 + n/α) depends on the word, and it is sparse."""
    weights = sums.copy()
    weights.data = np.log1p(sums.data / np.float32(SMOOTHING))
    unseen_word = np.log(SMOOTHING / (sums.sum(axis=0) + SMOOTHING * max(sums.shape[0], 1)))
    return Scorer(weights, per_word=unseen_word, bias=_log_prior(sizes))


def spherical_kmeans(sums: Sparse, sizes: Floats) -> Scorer:
    """The cosine with each class's centroid, and no prior."""
    none = np.zeros(len(sizes))
    return Scorer(_directions(sums, none + 1), per_word=none, bias=none, logarithmic=False)


def von_mises_fisher(sums: Sparse, sizes: Floats) -> Scorer:
    """P(x | class) = c(κ) exp(κ μ·x), with a prior and a concentration κ for each class."""
    dimensions = max(sums.shape[0], 3)
    kappa = concentrations(_column_norms(sums), sizes, dimensions)
    bias = _log_prior(sizes) + log_normaliser(kappa, dimensions)
    return Scorer(_directions(sums, kappa), per_word=np.zeros(len(sizes)), bias=bias)


def concentrations(resultants: Floats, sizes: Floats, dimensions: int) -> Floats:
    """Banerjee's κ = r(d - r²) / (1 - r²).

    r² is the mean cosine between two different members. The usual |Σx| / n is 1 for a class of one gloss, whose κ
    would be infinite; a class with no pair gets the mean of the others.
    """
    pairs, cosines = sizes * (sizes - 1.0), np.maximum(resultants**2 - sizes, 0)
    usual = cosines.sum() / max(pairs.sum(), 1)
    squared = np.clip((cosines + usual) / (pairs + 1), 1e-6, 1 - 1e-3)
    return np.asarray(np.sqrt(squared) * (dimensions - squared) / (1 - squared))


def log_normaliser(kappa: Floats, dimensions: int) -> Floats:
    """log c(κ) - log c(0), by the uniform expansion of the Bessel function, which itself underflows here."""
    order = dimensions / 2 - 1
    root = np.hypot(order, kappa)
    t = order / root
    log_bessel = root + order * np.log(kappa / (order + root)) - np.log(2 * np.pi * root) / 2
    log_bessel += np.log1p((3 * t - 5 * t**3) / (24 * order))
    return np.asarray(order * np.log(kappa / 2) - gammaln(order + 1) - log_bessel)


def unit_rows(counts: Sparse) -> Sparse:
    unit = counts.copy()
    unit.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return unit


def _column_norms(sums: Sparse) -> Floats:
    return np.sqrt(np.bincount(sums.indices, np.square(sums.data, dtype=np.float64), sums.shape[1]))


def _directions(sums: Sparse, lengths: Floats) -> Sparse:
    scaled = sums.copy()
    scaled.data *= (lengths / np.maximum(_column_norms(sums), 1e-12)).astype(np.float32)[sums.indices]
    return scaled


def _log_prior(sizes: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(sizes / np.maximum(sizes.sum(), 1)))


@dataclass(frozen=True)
class ClassModel:
    features: Callable[[Sparse], Sparse]
    estimate: Callable[[Sparse, Floats], Scorer]


CLASS_MODELS = {
    "nb": ClassModel(lambda counts: counts, naive_bayes),
    "kmeans": ClassModel(unit_rows, spherical_kmeans),
    "vmf": ClassModel(unit_rows, von_mises_fisher),
}
