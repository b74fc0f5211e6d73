"""The distinct sets of categories that candidates have. Entities of one set look alike to the category features."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, unit
from glofin_graph.matching import settings
from glofin_graph.matching.pairs import Pairs
from glofin_graph.matching.problem import Problem
from glofin_graph.text.vectors import Encoder


@dataclass(frozen=True, eq=False)
class CategorySets:
    """`direct` and `labels` are sets × categories; `labels` is closed upward.

    of_entity: the set of each candidate entity.
    named: the categories that have a row in `names` and `vectors`, sorted. `large` marks the largest among them.
    """

    of_entity: Ints
    direct: Sparse
    labels: Sparse
    named: Ints
    large: Bools
    names: pl.Series
    vectors: Floats

    @classmethod
    def of(cls, problem: Problem, pairs: Pairs, encoder: Encoder, spellings: Mapping[str, str]) -> CategorySets:
        kb, ancestors = problem.kb, problem.ontology.ancestors
        first = pairs.entities.with_row_index("at").select(
            pl.col("at").min().over(pl.col("categories").list.join("\0"))
        )
        examples, of_entity = np.unique(first["at"].to_numpy(), return_inverse=True)
        direct = kb.membership[pairs.entities["row"].to_numpy()[examples]]
        sizes = pl.DataFrame({"size": -(kb.membership.sum(axis=0) @ ancestors), "name": kb.categories["name"]})
        largest = sizes.select(pl.arg_sort_by("size", "name")).to_series().to_numpy()[: settings.MAX_NAMED_CATEGORIES]
        named = np.union1d(direct.indices, largest).astype(np.int64)
        names = kb.categories["name"][named]
        vectors = encoder.encode([spellings.get(name, name) for name in names])
        return cls(of_entity, direct, direct @ ancestors, named, np.isin(named, largest), names, vectors)

    @property
    def stated(self) -> Bools:
        """The sets that are not empty."""
        return np.diff(self.direct.indptr) > 0

    def name_vectors(self) -> Floats:
        """Sets × dimensions: the direction of each set's categories' names."""
        return unit(self.direct[:, self.named].astype(np.float32) @ self.vectors)
