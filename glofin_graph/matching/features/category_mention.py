"""Does the gloss name the entity's category ('… is an album'), or one that excludes it?

It needs no examples, so it works in a tiny KB, and wrong seeds cannot teach it that a film is a book.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import polars as pl
from scipy.special import expit

from glofin_graph.arrays import Floats, Ints, best_of_each, numbered, paired_dots
from glofin_graph.kb.records import rows_of
from glofin_graph.matching import settings
from glofin_graph.matching.features.coarse_types import coarse_types, of_groups, overlap
from glofin_graph.matching.features.feature import Arrays, CategoryFeature, Columns, PriorWeights, pick, say
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.text.definitions import head_nouns, main_nouns

_BLOCK = 8192


@dataclass(frozen=True, eq=False)
class Mentions:
    """A head noun, the category that it is nearest to (a row of `CategorySets.names`), and their cosine."""

    head: Ints
    category: Ints
    cosine: Floats

    def __getitem__(self, rows: Ints) -> Mentions:
        return Mentions(self.head[rows], self.category[rows], self.cosine[rows])

    def best(self, group: Ints, groups: int) -> Mentions:
        """The nearest in each group. A group with none gets -1s and a cosine that says nothing."""
        best = Mentions(np.full(groups, -1), np.full(groups, -1), np.full(groups, settings.NEUTRAL_COSINE))
        won = np.flatnonzero(best_of_each(group, self.cosine))
        best.head[group[won]], best.category[group[won]] = self.head[won], self.category[won]
        best.cosine[group[won]] = self.cosine[won]
        return best


class CategoryMention(CategoryFeature):
    """Compares the head nouns of the defining phrase and of the title's qualifier with the categories' names.

    All columns are 0 for a gloss with no head noun, and for an entity with no category.
    """

    name = "category_mention"
    signals: ClassVar[PriorWeights] = {
        "own_category": (4, 0.1),  # the best cosine with one of the entity's categories
        "any_category": (-1, 0.3),  # the best with any category of the KB
        "excluded_category": (-3, 0.3),  # from 0 to 1: the gloss names a category that excludes the entity's
        "disjoint_category": (-1, 0.3),  # or one that merely shares no entity with it
        "included_category": (1, 0.1),  # or a subset of the entity's
        "same_coarse_type": (0.5, 0.3),  # or the same broad sort of thing: an actor is a person
        "other_coarse_type": (-4, 0.4),  # or quite another sort of thing
    }

    def __init__(self, problem: PreparedProblem, saved: Arrays) -> None:
        super().__init__(problem, saved)
        sets = problem.category_sets
        found = head_nouns(problem.definitions).to_frame("head").with_row_index("text").explode("head").drop_nulls()
        found = found.sort("text", "head") if len(sets.named) else found.clear()
        self._heads = found["head"].unique().sort()
        self._found = found.select(text=pl.col("text"), head=pl.col("head").rank("dense") - 1).cast(pl.Int64)
        self._vectors = problem.encoder.encode(self._heads.to_list())

        # Each gloss is held against each category set once, however many candidates share that set.
        text, entity = problem.with_own_glosses()
        first, case = numbered(text, sets.of_entity[entity])
        text, category_set = text[first], sets.of_entity[entity[first]]
        nearest, own = self._nearest_categories()[text], self._own_categories(text, category_set)
        excluded, included = self._constraints(nearest, own, category_set)
        declared = excluded * (not problem.ontology.mutex_inferred)
        same_type, other_type = self._coarse_types(text, category_set)
        columns = {
            "own_category": own.cosine - settings.NEUTRAL_COSINE,
            "any_category": nearest.cosine - settings.SYNONYM_COSINE,
            "excluded_category": declared,
            "disjoint_category": excluded - declared,
            "included_category": included,
            "same_coarse_type": same_type,
            # Where a constraint of the KB speaks, common sense adds nothing.
            "other_coarse_type": (other_type - declared).clip(0),
        }
        self._columns = {name: (column * (own.head >= 0))[case] for name, column in columns.items()}
        self._nearest, self._own = nearest[case], own[case]

    def score_with_own_glosses(self) -> Columns:
        return self._columns

    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        pairs, names = self.problem.pairs, self.problem.category_sets.names
        own, nearest = self._own[rows], self._nearest[rows]
        held = pl.lit(pairs.shown_categories(pairs.entity[rows]))
        named = pl.lit(pick(self._heads, nearest.head)), pl.lit(pick(names, nearest.category))
        return added.select(
            own=say(
                pl.lit(own.cosine) > settings.SYNONYM_COSINE,
                "For: the gloss says '{}', and the entity is in '{}'.",
                *(pl.lit(pick(self._heads, own.head)), pl.lit(pick(names, own.category))),
            ),
            included=say(
                (pl.col("included_category") > settings.TELLING) & pl.lit(nearest.category != own.category),
                "For: the gloss says '{}', and '{}' is a subset of the entity's category.",
                *named,
            ),
            excluded=say(
                pl.col("excluded_category") < -2 * settings.TELLING,
                "Against: the gloss says '{}', and '{}' is mutually exclusive with '{}'.",
                *(*named, held),
            ),
            other=say(
                pl.col("other_coarse_type") < -2 * settings.TELLING,
                "Against: the gloss defines quite another kind of thing than '{}'.",
                held,
            ),
        ).get_columns()

    def other_category(self, rows: Ints) -> pl.Series:
        named = np.where(self._columns["excluded_category"][rows] > 0.5, self._nearest.category[rows], -1)
        return "names '" + pick(self.problem.category_sets.names, named) + "', which excludes that"

    def _nearest_categories(self) -> Mentions:
        """For each text, among the KB's largest categories."""
        sets, count = self.problem.category_sets, len(self._heads)
        large = np.flatnonzero(sets.large)
        large = large[sets.names[large].arg_sort().to_numpy()]
        of_heads = Mentions(np.arange(count), np.zeros(count, dtype=np.int64), np.zeros(count))
        for start in range(0, count, _BLOCK):
            cosines = self._vectors[start : start + _BLOCK] @ sets.vectors[large].T
            of_heads.category[start : start + _BLOCK] = large[cosines.argmax(axis=1)]
            of_heads.cosine[start : start + _BLOCK] = cosines.max(axis=1)
        text, head = (self._found[column].to_numpy() for column in ("text", "head"))
        return of_heads[head].best(text, len(self.problem.definitions))

    def _own_categories(self, text: Ints, category_set: Ints) -> Mentions:
        """For each text, among the categories of the set beside it."""
        sets = self.problem.category_sets
        cases = pl.DataFrame({"text": text}).with_row_index("case")
        cases = cases.join(self._found, on="text", maintain_order="left_right")
        case, head = cases["case"].to_numpy(), cases["head"].to_numpy()
        first, at = numbered(head, category_set[case])
        held = sets.direct[category_set[case[first]]].tocoo()
        asked, category = head[first][held.row], np.searchsorted(sets.named, held.col)
        options = Mentions(asked, category, paired_dots(self._vectors, asked, sets.vectors, category))
        return options.best(held.row, len(first))[at].best(case, len(text))

    def _constraints(self, nearest: Mentions, own: Mentions, category_set: Ints) -> tuple[Floats, Floats]:
        """How surely each text names another category that excludes the set, and one that lies inside it."""
        sets, ontology = self.problem.category_sets, self.problem.ontology
        sure = expit(settings.SYNONYM_SHARPNESS * (nearest.cosine - np.maximum(own.cosine, settings.SYNONYM_COSINE)))
        excluded, included = np.zeros((2, len(category_set)))
        read = np.flatnonzero(nearest.category >= 0)
        distinct, at = numbered(nearest.category[read], category_set[read])
        above, against = ontology.ancestors[sets.named[nearest.category[read][distinct]]], category_set[read][distinct]
        excluded[read] = ontology.clash(above, sets.labels[against])[at]
        included[read] = (above.multiply(sets.direct[against]).sum(axis=1) > 0)[at]
        return sure * excluded, sure * included

    def _coarse_types(self, text: Ints, category_set: Ints) -> tuple[Floats, Floats]:
        """How surely each text's main noun has a type of the set; and that it has another, and no noun the set's."""
        sets, encoder = self.problem.category_sets, self.problem.encoder
        held = sets.direct.tocoo()
        of_categories = coarse_types(sets.vectors, encoder)[np.searchsorted(sets.named, held.col)]
        of_heads, count = coarse_types(self._vectors, encoder), len(self.problem.definitions)
        main = main_nouns(self.problem.definitions).to_frame("head").with_row_index("text").explode("head")
        main = main.with_columns(head=rows_of(main["head"], self._heads)).drop_nulls()
        surely, possibly = (
            of_groups(of_heads[found["head"].to_numpy()], found["text"].to_numpy(), count)[text]
            for found in (main, self._found)
        )
        ours = of_groups(of_categories, held.row, held.shape[0])[category_set]
        both_typed = np.minimum(surely.max(axis=1), ours.max(axis=1))
        return overlap(surely, ours), (both_typed - overlap(possibly, ours)).clip(0)
