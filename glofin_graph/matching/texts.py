"""Texts as the features compare them: a sentence vector and a bag of stems each."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from glofin_graph.arrays import Floats, Sparse
from glofin_graph.kb.records import rows_of
from glofin_graph.text.stems import stems


@dataclass(frozen=True, eq=False)
class Texts:
    """`vectors` is texts × dimensions, and `stems` texts × the stems of a vocabulary."""

    vectors: Floats
    stems: Sparse


def stems_beyond(texts: pl.Series, names: pl.Series) -> pl.Series:
    """Each text's stems, less those of the name beside it. Every candidate has that name, so it tells nothing."""
    return stems(texts).list.set_difference(stems(names))


def bag(items: pl.Series, vocabulary: pl.Series) -> Sparse:
    """Lists × vocabulary: 1 for each item of a list."""
    held = items.to_frame("item").with_row_index().explode("item")
    held = held.select("index", column=rows_of(held["item"], vocabulary)).drop_nulls()
    cells = held["index"].to_numpy().astype(np.int32), held["column"].to_numpy().astype(np.int32)
    return csr_array((np.ones(held.height, dtype=np.float32), cells), shape=(len(items), len(vocabulary)))


def by_rarity(held: Sparse) -> Sparse:
    """Weigh a word that n of N texts hold by (log((N + 1) / n) / log(N + 1))², which lies between 0 and 1."""
    texts = held.shape[0]
    rarity = np.log((texts + 1) / np.bincount(held.indices)[held.indices]) / np.log(texts + 1)
    return csr_array((rarity.astype(np.float32) ** 2, held.indices, held.indptr), shape=held.shape)
