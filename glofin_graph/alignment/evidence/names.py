"""The two categories' names and synonyms, in every language."""

from functools import cached_property

import numpy as np
import polars as pl

from glofin_graph.alignment import settings
from glofin_graph.alignment.evidence.base import Evidence
from glofin_graph.alignment.evidence.vectors import nearest_pairs
from glofin_graph.alignment.labels import POOL
from glofin_graph.alignment.table import PAIR
from glofin_graph.alignment.wording import compare_wording
from glofin_graph.arrays import Floats, paired_dots, unit
from glofin_graph.retrieval import SIMILAR, Names, retrieve
from glofin_graph.retrieval.keys import SWAPPED
from glofin_graph.text.differences import differences

_LABELS = ["ours", "theirs"]  # rows of the left's labels, and of the right's


class SimilarNames(Evidence):
    """Two categories score as their best pair of labels does.

        similarity = a weighted mean of the share of words that have a counterpart, and the cosine of the words' sums
        score = NAME_SLOPE · (similarity − ½) − CONTRAST · contrast, or SAME_NAME; less a discount for synonyms

    A category with only a code for a name can get nothing from here, so its score cancels BASE_ODDS.
    Large KBs have far fewer words than labels, so only words are encoded. In small ones, whole labels are too.
    """

    name = "names"
    of_meaning = True

    @cached_property
    def _sums(self) -> list[Floats]:
        words = self.problem.words
        weighted = words.vectors * words.weights[:, None]
        return [unit(held @ weighted) for held in words.of_labels] if self.problem.encoder else []

    @cached_property
    def _wholes(self) -> list[Floats]:
        if not self.problem.encoder or sum(map(len, self.problem.labels)) > settings.WHOLE_LABELS:
            return []
        return [self.problem.encoder.encode(labels["text"].to_list()) for labels in self.problem.labels]

    @cached_property
    def _retrieved(self) -> pl.DataFrame:
        ours, theirs = (Names(labels["text"]) for labels in self.problem.labels)
        spelled = retrieve(ours, theirs, None, settings.NEIGHBOURS)
        swapped = pl.col("variation").eq_missing(SWAPPED)
        same = (pl.col("source") != SIMILAR) & ~swapped
        found = [spelled.select(ours="left", theirs="right", same=same, swapped=swapped)]
        for vectors in filter(None, (self._sums, self._wholes)):
            found.append(
                nearest_pairs(vectors[0], vectors[1], settings.UNRELATED_COSINE).select(
                    ours="left", theirs="right", same=False
                )
            )
        pairs = pl.concat(found, how="diagonal").unique(_LABELS, keep="first", maintain_order=True)
        return pairs.with_columns(left=self._label("ours", "category"), right=self._label("theirs", "category"))

    def propose(self) -> pl.DataFrame:
        return self._retrieved.select(PAIR)

    def measure(self, pairs: pl.DataFrame) -> pl.DataFrame:
        table = pl.concat([self._retrieved, self._first_labels(pairs)], how="diagonal")
        table = table.unique(_LABELS, keep="first", maintain_order=True)

        def cosine(vectors: list[Floats]) -> Floats:
            return paired_dots(vectors[0], table["ours"].to_numpy(), vectors[1], table["theirs"].to_numpy())

        similarity, contrast, nested = compare_wording(self.problem, table)
        if self._sums:
            similarity = similarity + settings.VECTOR_SHARE * (cosine(self._sums) - similarity).clip(0)
        if self._wholes:
            # A label is near any that it is a part of, so for those pairs only the words can tell.
            whole = np.where(nested, 0, cosine(self._wholes) - settings.WHOLE_DISCOUNT)
            similarity = np.maximum(similarity, whole)
        likely = (similarity > 0.5) & ~table["same"].to_numpy()
        forms = table.filter(likely).select(self._label(side, "form").alias(side) for side in _LABELS)
        opposed = differences(forms["ours"], forms["theirs"])["contrast"].fill_null(False).to_numpy()
        contrast[np.flatnonzero(likely)[opposed]] = 1
        contrast[table["swapped"].fill_null(False).to_numpy()] = settings.SWAPPED_CONTRAST
        alike = pl.Series(settings.NAME_SLOPE * (similarity - 0.5) - settings.CONTRAST * contrast)
        discount = settings.SYNONYM_DISCOUNT * (self._label("ours", "kind") + self._label("theirs", "kind"))
        scored = table.with_columns(score=pl.when("same").then(settings.SAME_NAME).otherwise(alike) - discount)
        best = scored.sort("score", descending=True, maintain_order=True).unique(PAIR, keep="first")
        return pairs.join(best, on=PAIR, how="left", maintain_order="left").select(
            "ours", "theirs", "same", score=pl.col("score").clip(settings.UNLIKE_NAMES).fill_null(-settings.BASE_ODDS)
        )

    def explain(self) -> pl.Expr:
        labels = [self._label(side, "written") for side in _LABELS]
        one, other = pl.min_horizontal(labels), pl.max_horizontal(labels)
        verdict = pl.when(pl.col("score") > 0).then(pl.lit("are alike")).otherwise(pl.lit("differ"))
        sentence = (
            pl.when(self._label("ours", "text") == self._label("theirs", "text"))
            .then(pl.format("Both are called “{}”", other))
            .when("same")
            .then(pl.format("“{}” and “{}” are the same name", one, other))
            .otherwise(pl.format("The names “{}” and “{}” {}", one, other, verdict))
        )
        borrowed = pl.max_horizontal(self._label("ours", "kind"), self._label("theirs", "kind")) == POOL
        return sentence + pl.when(borrowed).then(pl.lit(", by the pool's names.")).otherwise(pl.lit("."))

    def _first_labels(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Every pair is compared by its two main names too, whichever evidence proposed it."""
        table = pairs.select(*PAIR, same=False)
        for side, column, labels in zip(PAIR, _LABELS, self.problem.labels, strict=True):
            first = labels.with_row_index(column).unique("category", keep="first")
            table = table.join(first.select(column, pl.col("category").alias(side)), on=side, maintain_order="left")
        return table

    def _label(self, rows: str, column: str) -> pl.Expr:
        return pl.lit(self.problem.labels[rows == "theirs"][column]).gather(pl.col(rows))
