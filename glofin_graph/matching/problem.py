"""What every matching method is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Floats, Ints
from glofin_graph.kb.ontology import Ontology
from glofin_graph.kb.records import KnowledgeBase

_PAIR_COLUMNS = pl.Schema(
    {
        **dict.fromkeys(("gloss", "entity"), pl.UInt32()),
        **dict.fromkeys(("name", "title", "source", "variation"), pl.String()),
        **dict.fromkeys(("alias", "title_alias", "verdict"), pl.Boolean()),
        "trust": pl.Float64(),
    }
)


@dataclass(frozen=True, eq=False)
class Problem:
    """One KB and the glosses of one pool that have a candidate in it.

    glosses: `id`, `title` (the head phrase, given or found) and `text`, sorted by id.
    pairs: the candidates, as `find_candidates` gives them, with `gloss` a row of `glosses`. One more column,
        `verdict`, is a curator's: true for accepted, false for rejected, null for none.
    """

    kb: KnowledgeBase
    ontology: Ontology
    glosses: pl.DataFrame
    pairs: pl.DataFrame
    seed_fraction: float = 1.0
    random_seed: int = 0

    @classmethod
    def of(
        cls, kb: KnowledgeBase, ontology: Ontology, glosses: pl.DataFrame, pairs: pl.DataFrame, **sampling: Any
    ) -> Problem:
        """Narrow a whole pool, and pairs that refer to its rows, to the glosses that have a candidate."""
        pairs = pl.concat([_PAIR_COLUMNS.to_frame(), pairs], how="diagonal_relaxed")
        pairs = pairs.with_columns(
            pl.col("alias", "title_alias").fill_null(False),
            pl.col("name").fill_null(kb.entities["name"].gather(pairs["entity"])),
            pl.col("title").fill_null(glosses["title"].gather(pairs["gloss"])).fill_null(""),
        )
        renumbered = pairs.with_columns(pl.col("gloss").rank("dense") - 1).sort("gloss", "entity")
        return cls(kb, ontology, glosses[pairs["gloss"].unique().sort()], renumbered, **sampling)

    @cached_property
    def pair_gloss(self) -> Ints:
        return self.pairs["gloss"].to_numpy().astype(np.int64)

    @cached_property
    def pair_entity(self) -> Ints:
        return self.pairs["entity"].to_numpy().astype(np.int64)

    @cached_property
    def seeds(self) -> Bools:
        """The pairs to learn from: a share `seed_fraction` of the lone exact names, and all that a curator accepted."""
        exact = self.pairs["trust"].is_null().to_numpy()
        lone = exact & (np.bincount(self.pair_gloss, exact)[self.pair_gloss] == 1)
        if self.seed_fraction < 1:
            # Drawn in the order of the texts, because ids are often row numbers.
            by_text = self.glosses.select(pl.arg_sort_by("title", "text")).to_series().to_numpy()
            unambiguous = by_text[np.isin(by_text, self.pair_gloss[lone])]
            drawn = np.random.default_rng(self.random_seed).permutation(unambiguous)
            lone &= np.isin(self.pair_gloss, drawn[: round(self.seed_fraction * len(drawn))])
        verdict = self.pairs["verdict"]
        return np.where(verdict.is_null().to_numpy(), lone, verdict.fill_null(False).to_numpy())


@dataclass(frozen=True, eq=False)
class Outcome:
    """A method's answer, one value for each of the problem's pairs.

    chosen: at most one pair of each gloss.
    confidence: from 0 to 1, for the pairs that lost too.
    reasons: for a curator, the sentences that say what spoke for or against each pair (a list of strings each).
    details: JSON-ready facts about the fit, such as why it stopped.
    model: what `--reuse-model` needs, as plain arrays.
    faults: the faults of the KB that the fit came across, for `find_faults`.
    """

    chosen: Bools
    confidence: Floats
    reasons: pl.Series | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    model: Mapping[str, np.ndarray[Any, Any]] | None = None
    faults: pl.DataFrame = field(default_factory=pl.DataFrame)

    @classmethod
    def empty(cls) -> Outcome:
        return cls(np.zeros(0, dtype=bool), np.zeros(0), pl.Series(dtype=pl.List(pl.String)))
