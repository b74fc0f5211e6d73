"""The words of both KBs' labels: how much each one says, and how alike two of them are."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from rapidfuzz.distance import Levenshtein, Prefix
from rapidfuzz.process import cpdist

from glofin_graph.alignment import settings
from glofin_graph.arrays import Floats, Ints, Sparse, indicator, paired_dots, paired_sparse_dots
from glofin_graph.kb.records import rows_of
from glofin_graph.text.languages.english.names import CONNECTIVES
from glofin_graph.text.vectors import Encoder

_STEM_LETTERS = 4
_TYPO_SIMILARITY = 0.8


@dataclass(frozen=True, eq=False)
class Words:
    """`of_labels` is labels × words and `of_categories` categories × words, for the left side and the right.

    A frame is a label with one word taken out. `frames` is words × frames: those that each word fills in one KB.
    `own_frames` keeps the categories apart too.
    """

    spelled: pl.Series
    weights: Floats
    vectors: Floats
    of_labels: tuple[Sparse, ...]
    of_categories: tuple[Sparse, ...]
    frames: Sparse
    own_frames: Sparse

    @classmethod
    def of(cls, labels: tuple[pl.DataFrame, ...], sizes: tuple[int, ...], encoder: Encoder | None) -> Words:
        uses = pl.concat(_uses(table).with_columns(side=side) for side, table in enumerate(labels))
        spelled = uses["word"].unique().sort()
        uses = uses.with_columns(word=rows_of(uses["word"], spelled))
        by_side = [uses.filter(side=side) for side in range(2)]

        def incidence(column: str, heights: list[int]) -> tuple[Sparse, ...]:
            tables = zip(by_side, heights, strict=True)
            return tuple(indicator(table[column], table["word"], (height, len(spelled))) for table, height in tables)

        of_categories = incidence("category", list(sizes))
        shares = np.max([words.sum(axis=0) / (words.shape[0] + 1) for words in of_categories], axis=0)
        code = pl.col("word").hash() // 2**20
        framed = uses.filter(pl.len().over("side", "label") > 1).with_columns(
            frame=code.sum().over("side", "label") - code
        )
        framed = framed.filter(pl.len().over("side", "frame") > 1)  # most are filled once, and say nothing

        def filling(*keys: str) -> Sparse:
            number = framed.select(pl.struct(keys).hash().rank("dense")).to_series()
            return indicator(framed["word"], number, (len(spelled), len(framed) + 1))

        return cls(
            spelled,
            -np.log(shares).astype(np.float32),
            encoder.encode(spelled.to_list()) if encoder else np.zeros((len(spelled), 1), np.float32),
            incidence("label", [table.height for table in labels]),
            of_categories,
            filling("side", "frame"),
            filling("side", "frame", "category"),
        )

    def compare(self, one: Ints, other: Ints) -> tuple[Floats, Floats]:
        """For pairs of distinct words, from 0 to 1: how alike they are, and how surely they tell categories apart.

        Two words that fill one frame for the same category are synonyms ('gastric serosa', 'stomach serosa'). Two
        that fill it for different categories contrast. The guess from meaning and spelling counts as one such frame.
        """
        synonyms = paired_sparse_dots(self.own_frames, one, self.own_frames, other)
        contrasts = (paired_sparse_dots(self.frames, one, self.frames, other) - synonyms).clip(0) / 2
        frames = 1 + synonyms + contrasts
        return ((self._guess(one, other) + synonyms) / frames).astype(np.float64), contrasts / frames

    def _guess(self, one: Ints, other: Ints) -> Floats:
        cosine = paired_dots(self.vectors, one, self.vectors, other)
        meaning = (cosine - settings.UNRELATED_COSINE) / (settings.ALIKE_WORDS - settings.UNRELATED_COSINE)
        spellings = self.spelled.gather(one).to_list(), self.spelled.gather(other).to_list()
        stem = cpdist(*spellings, scorer=Prefix.similarity, score_cutoff=_STEM_LETTERS)
        lengths = self.spelled.str.len_chars().to_numpy()
        typo = cpdist(*spellings, scorer=Levenshtein.normalized_similarity, score_cutoff=_TYPO_SIMILARITY)
        guess: Floats = np.max([meaning, stem / np.maximum(lengths[one], lengths[other]), typo], axis=0)
        return guess.clip(0, settings.ALIKE_WORDS)


def _uses(labels: pl.DataFrame) -> pl.DataFrame:
    words = labels.with_row_index("label").select("label", "category", word=pl.col("form").str.split(" "))
    uses = words.explode("word").drop_nulls().unique(["label", "word"], maintain_order=True)
    telling = ~pl.col("word").is_in(list(CONNECTIVES - {"a"}))
    return uses.filter(telling | ~telling.any().over("label"))
