"""Profiles in the form in which they are applied."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from glofin_graph.arrays import Sparse
from glofin_graph.documents import Profiles
from glofin_graph.kb.records import rows_of
from glofin_graph.linking.index import KbIndex
from glofin_graph.linking.methods import Method
from glofin_graph.linking.profiles.model import Columns, Parameters
from glofin_graph.linking.proposals import CategoryVotes
from glofin_graph.linking.syntax.features import Feature


@dataclass(frozen=True, eq=False)
class Fitted:
    features: dict[Feature, int]  # numbers the columns of the counts
    parameters: Parameters
    votes: CategoryVotes

    @classmethod
    def of_counts(cls, index: KbIndex, method: Method, features: dict[Feature, int], counts: Sparse) -> Fitted:
        """`counts` is owners × features."""
        parameters = method.estimate(counts, Columns.of(features), index.tying)
        return cls(features, parameters, CategoryVotes.of(index, counts[:-1]))

    @classmethod
    def of(cls, index: KbIndex, method: Method, profiles: Profiles) -> Fitted:
        features = profiles.counts.select("feature", "value").unique(maintain_order=True)
        counts = profiles.counts.join(features.with_row_index("column"), on=["feature", "value"])
        rows = rows_of(counts["entity"], index.entities["id"]).fill_null(index.entities.height)
        cells = rows.to_numpy().astype(np.int32), counts["column"].to_numpy().astype(np.int32)
        table = csr_array((counts[method.counts].to_numpy(), cells), shape=(index.entities.height + 1, features.height))
        return cls.of_counts(index, method, {feature: at for at, feature in enumerate(features.rows())}, table)
