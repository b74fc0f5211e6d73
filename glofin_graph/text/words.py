"""Texts as bags of words (paper 4.4)."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from glofin_graph.arrays import Floats, Sparse
from glofin_graph.kb.records import rows_of
from glofin_graph.parallel import each_text
from glofin_graph.text.languages.english.words import STOP_WORDS

TFIDF_THRESHOLD = 1e-3
STOP_WORD_SHARE = 0.2
_FEW_TEXTS = 100


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Sorted words, each with log(texts / texts that hold it)."""

    words: pl.Series
    idf: Floats


def count_words(texts: pl.Series, vocabulary: Vocabulary | None = None) -> tuple[Sparse, Vocabulary]:
    """Term frequencies, texts × words. The vocabulary is that of the texts unless one is given."""
    tokens = each_text(texts, lambda text: text.str.to_lowercase().str.extract_all(r"[\p{L}\p{N}\p{M}]+").fill_null([]))
    starts = np.concatenate([[0], tokens.list.len().to_numpy().cumsum()]).astype(np.int32)
    flat = tokens.explode().drop_nulls()
    words = flat.unique().sort() if vocabulary is None else vocabulary.words
    columns = rows_of(flat, words).fill_null(len(words)).to_numpy().astype(np.int32)
    with_unknown = csr_array((np.ones(len(flat), np.float32), columns, starts), shape=(len(texts), len(words) + 1))
    with_unknown.sum_duplicates()
    counts = with_unknown[:, :-1]
    if vocabulary is None:
        holding = np.bincount(counts.indices, minlength=len(words))
        vocabulary = Vocabulary(words, np.log(len(texts) / holding).astype(np.float32))
    return counts, vocabulary


def tfidf(counts: Sparse, vocabulary: Vocabulary) -> Sparse:
    """Each word's share of its text, times its IDF."""
    weighted = counts.copy()
    weighted.data *= vocabulary.idf[counts.indices] / np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    return weighted


def drop_stop_words(counts: Sparse, vocabulary: Vocabulary) -> Sparse:
    """Keep, in each text, the words whose TF-IDF passes the paper's threshold.

    In texts as short as glosses even "the" passes it. So English stop words go too and, for any language, the words
    that a fifth of many texts hold.
    """
    kept = counts.copy()
    kept.data[vocabulary.words.is_in(STOP_WORDS).to_numpy()[counts.indices]] = 0
    if vocabulary.idf.max(initial=0) > np.log(_FEW_TEXTS):
        kept.data[vocabulary.idf[counts.indices] < -np.log(STOP_WORD_SHARE)] = 0
    kept.data[tfidf(counts, vocabulary).data <= TFIDF_THRESHOLD] = 0
    kept.eliminate_zeros()
    return kept
