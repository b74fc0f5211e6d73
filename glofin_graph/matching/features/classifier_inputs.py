"""How glosses and category sets become the input of the classifier's towers."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from glofin_graph.arrays import Floats, Ints, Sparse, unit
from glofin_graph.kb.records import rows_of
from glofin_graph.matching import settings
from glofin_graph.matching.category_sets import CategorySets
from glofin_graph.matching.features.feature import Arrays
from glofin_graph.matching.features.towers import Side
from glofin_graph.matching.texts import bag


@dataclass(frozen=True, eq=False)
class Inputs:
    """`fold` is that of each gloss."""

    glosses: Side
    sets: Side
    fold: Ints


@dataclass(frozen=True, eq=False)
class Encoding:
    """A gloss is (vector − centre) · whitening, and its cues. A set is its names' vector, and its categories.

    Row i of a tower's sparse weights belongs to cue i, or to category i.
    """

    centre: Floats
    whitening: Floats
    cues: pl.Series
    categories: pl.Series

    @classmethod
    def fit(cls, vectors: Floats, cues: pl.Series, sets: CategorySets, categories: pl.Series) -> Encoding:
        width, count = vectors.shape[1], len(vectors) + settings.UNWHITENED_GLOSSES
        centre = vectors.sum(axis=0) / count
        scatter = (vectors.T @ vectors - count * np.outer(centre, centre)).astype(np.float64)
        variances, axes = np.linalg.eigh(scatter + np.eye(width) * settings.UNWHITENED_GLOSSES / width)
        variances, axes = variances[::-1] / count, axes[:, ::-1]
        scales = (variances + 0.2 * variances.mean()) ** -settings.WHITENING
        whitening = axes * scales / np.sqrt(variances @ scales**2)
        counted = cues.explode().drop_nulls().rename("cue").value_counts()
        counted = counted.filter(pl.col("count") >= settings.MIN_CUE_COUNT).sort("count", "cue", descending=True)
        frequent = counted["cue"].head(settings.MAX_CUES).sort()
        return cls(centre, whitening.astype(np.float32), frequent, categories[np.unique(sets.labels.indices)])

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Encoding:
        cues, categories = (pl.Series(arrays[key].tolist(), dtype=pl.String) for key in ("cues", "categories"))
        return cls(arrays["centre"], arrays["whitening"], cues, categories)

    def to_arrays(self) -> Arrays:
        cues, categories = (np.array(names.to_list(), dtype=str) for names in (self.cues, self.categories))
        return {"centre": self.centre, "whitening": self.whitening, "cues": cues, "categories": categories}

    def of_glosses(self, vectors: Floats, cues: pl.Series) -> Side:
        held = bag(cues, self.cues)
        held.data[self.cues.str.starts_with("word:").to_numpy()[held.indices]] = settings.PLAIN_WORD
        whitened = vectors @ self.whitening
        whitened -= self.centre @ self.whitening
        return Side(whitened, held)

    def of_sets(self, sets: CategorySets, categories: pl.Series) -> Side:
        labels = sets.labels.tocoo()
        column = rows_of(categories, self.categories).cast(pl.Int32).fill_null(-1).to_numpy()[labels.col]
        values = (np.diff(sets.labels.indptr)[labels.row] ** -0.5).astype(np.float32)
        known = column >= 0
        shape = labels.shape[0], len(self.categories)
        held: Sparse = csr_array((values[known], (labels.row[known].astype(np.int32), column[known])), shape=shape)
        centre = sets.vectors.sum(axis=0) / (len(sets.vectors) + 5)
        return Side(unit((sets.name_vectors() - centre) @ self.whitening), held)
