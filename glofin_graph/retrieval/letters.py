"""Names that share their rare trigrams."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from glofin_graph.arrays import Floats, Ints, Sparse, paired_sparse_dots, ranks
from glofin_graph.kb.records import rows_of
from glofin_graph.parallel import cores
from glofin_graph.retrieval import settings
from glofin_graph.text.words import count_words

_BLOCK = 50_000


def trigram_vectors(left: pl.Series, right: pl.Series) -> tuple[Sparse, Sparse]:
    """For two columns of normal forms, names × trigrams: unit rows of TF-IDF over each word's trigrams."""
    words, vocabulary = count_words(pl.concat([left, right]))
    padded = (" " + vocabulary.words + " ").to_frame("word").with_row_index("row")
    starts = padded.with_columns(at=pl.int_ranges(pl.col("word").str.len_chars() - 2)).explode("at").drop_nulls()
    trigrams = starts.select(pl.col("word").str.slice(pl.col("at"), 3)).to_series()
    trigram = rows_of(trigrams, trigrams.unique().sort()).to_numpy()
    cells = starts["row"].to_numpy().astype(np.int32), trigram.astype(np.int32)
    shape = len(padded), int(trigram.max(initial=0)) + 1
    vectors = words @ csr_array((np.ones(len(trigram), np.float32), cells), shape=shape)
    holding = np.bincount(vectors.indices, minlength=shape[1])
    vectors.data *= (1 + np.log((1 + vectors.shape[0]) / (1 + holding))).astype(np.float32)[vectors.indices]
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    vectors.sort_indices()
    return vectors[: len(left)], vectors[len(left) :]


def nearest_by_letters(queries: Sparse, targets: Sparse, count: int) -> tuple[Ints, Ints, Floats]:
    """Rows of `queries`, their `count` nearest rows of `targets`, and the cosines."""
    postings = targets.T.tocsr()
    index = csr_matrix(postings)  # the library takes no sparse array
    found = []
    for start in range(0, queries.shape[0], _BLOCK):
        block = queries[start : start + _BLOCK]
        rarest = csr_matrix(_rarest(block, postings))
        rough = sp_matmul_topn(rarest, index, settings.RESCORED, n_threads=cores()).tocoo()
        order = np.lexsort([rough.col, rough.row])
        query, target = rough.row[order], rough.col[order]
        cosine = paired_sparse_dots(block, query, targets, target)
        kept = (ranks(query, cosine) < count) & (cosine >= settings.LEAST_LETTER_COSINE)
        found.append((query[kept] + start, target[kept], cosine[kept]))
    query, target, cosine = map(np.concatenate, zip(*found, strict=True))
    return query, target, cosine


def _rarest(queries: Sparse, postings: Sparse) -> Sparse:
    """Each query's rarest trigrams, as many as its budget of postings pays for."""
    cost = np.diff(postings.indptr)[queries.indices].astype(np.int64)
    lengths = np.diff(queries.indptr)
    order = np.argsort(np.repeat(np.arange(len(lengths)), lengths) * (postings.shape[1] + 1) + cost, kind="stable")
    total = np.concatenate([[0], cost[order].cumsum()])
    kept = queries.copy()
    kept.data[order[total[1:] - np.repeat(total[queries.indptr[:-1]], lengths) > settings.POSTINGS_PER_NAME]] = 0
    kept.eliminate_zeros()
    return kept
