"""Names that the documents use often and the KB lacks, each with the category whose profile fits it best."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack
from scipy.special import softmax

from glofin_graph.arrays import Bools, Ints, Sparse
from glofin_graph.linking import settings
from glofin_graph.linking.batches import Batch
from glofin_graph.linking.index import KbIndex
from glofin_graph.linking.profiles.counting import Tally, count_features
from glofin_graph.text.languages.english.grammar import CALENDAR
from glofin_graph.text.names import fold

MOST_PROPOSALS = 1000
MOST_CATEGORIES = 500  # the most mentioned

PROPOSAL_COLUMNS = pl.Schema(
    {"name": pl.String, "mentions": pl.Int64, "documents": pl.Int64, "category": pl.String, "confidence": pl.Float64}
)


class CategoryVotes(NamedTuple):
    """For the most mentioned categories that hold entities directly: how many of those have each feature."""

    ids: pl.Series
    members: Ints  # of each category: its entities that have a profile
    votes: Sparse  # categories × features
    known: Bools  # of each feature: whether any entity has it

    @classmethod
    def of(cls, index: KbIndex, entity_counts: Sparse) -> CategoryVotes:
        votes = entity_counts > 0
        members = index.membership.T.astype(np.int64) @ (votes.sum(axis=1) > 0)
        categories = np.argsort(-members, kind="stable")[: min(MOST_CATEGORIES, np.count_nonzero(members))]
        by_category = (index.membership[:, categories].T.astype(np.float64) @ votes).tocsr()
        return cls(index.category_ids.gather(categories), members[categories], by_category, votes.sum(axis=0) > 0)


class UnknownNames:
    """Gathers, shard by shard, the clusters that hold a proper name and no entity."""

    def __init__(self, categories: CategoryVotes) -> None:
        self._categories = categories
        self._rows: dict[str, int] = {}
        self._spellings: list[str] = []
        self._mentions: Counter[int] = Counter()
        self._documents: Counter[int] = Counter()
        self._features = Tally(len(categories.known))

    def add(self, batch: Batch, unknown: pl.DataFrame, cluster: Ints) -> None:
        """`unknown` holds a shard's unlinked mentions, and `cluster` each phrase's cluster."""
        proper = pl.col("proper")
        clusters = (
            unknown.with_columns(cluster=cluster[unknown["phrase"].to_numpy()])
            .drop_nulls("proper")
            .group_by("cluster", maintain_order=True)
            .agg(proper.get(proper.str.len_chars().arg_max()), pl.col("doc").first(), pl.len())
            .select("cluster", "proper", "doc", "len", key=fold(proper))
            .filter(proper.str.contains(r"^\w."), ~pl.col("key").is_in(sorted(CALENDAR)))
        )
        rows, met = np.full(len(cluster), -1), set()
        for first, spelling, doc, mentions, key in clusters.rows():
            row = rows[first] = self._rows.setdefault(key, len(self._rows))
            if row == len(self._spellings):
                self._spellings.append(spelling)
            elif self._spellings[row].isupper():
                self._spellings[row] = spelling
            self._mentions[row] += mentions
            met.add((row, doc))
        self._documents.update(row for row, _ in met)
        self._features.add(count_features([(batch, rows[cluster])]))

    def proposals(self) -> pl.DataFrame:
        """The names in most documents come first."""
        frequent = (row for row, mentions in self._mentions.items() if mentions >= settings.PROPOSAL_MENTIONS)
        ranked = sorted(frequent, key=lambda row: (-self._documents[row], -self._mentions[row], self._spellings[row]))
        rows = ranked[:MOST_PROPOSALS]
        found = [(self._spellings[row], self._mentions[row], self._documents[row]) for row in rows]
        classified = self._classify(rows) if rows else []
        return pl.DataFrame([a + b for a, b in zip(found, classified, strict=True)], PROPOSAL_COLUMNS, orient="row")

    def _classify(self, rows: list[int]) -> list[tuple[str | None, float | None]]:
        """Naive Bayes over the categories that hold entities directly. The other unknown names stand for none of them.

        An entity or a name has one vote for each feature, or the most mentioned would speak for its whole category.
        """
        ids, members, votes, known = self._categories
        if ids.is_empty():
            return [(None, None)] * len(rows)
        names = self._features.total(len(self._rows)) > 0
        counts = vstack([votes, csr_array(((names.sum(axis=0) - 1.0).clip(0) * known)[None])], format="csr")
        base, totals = counts.sum(axis=0), counts.sum(axis=1)
        counts.data = np.log1p(counts.data / (settings.PROPOSAL_PRIOR * base[counts.indices] / base.sum()))
        present = names[rows].astype(np.float64)
        informative = present @ (base > 0)
        fit = (present @ counts.T).toarray() + np.outer(
            informative, np.log(settings.PROPOSAL_PRIOR / (totals + settings.PROPOSAL_PRIOR))
        )
        sizes = np.append(members, members.sum() * settings.NO_CATEGORY_ODDS)
        score = fit * np.minimum(1, settings.EFFECTIVE_FEATURES / informative.clip(1))[:, None] + np.log(sizes)
        share = softmax(score, axis=1)[:, :-1]
        best = ids.gather(share.argmax(axis=1))
        found = zip(best.to_list(), share.max(axis=1).round(4).tolist(), strict=True)
        return [(category, sure) if sure >= settings.PROPOSAL_CONFIDENCE else (None, None) for category, sure in found]
