"""Scores against gold labels. Nothing else reads them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

import numpy as np
import polars as pl

from glofin_graph.kb.records import KnowledgeBase


@dataclass(frozen=True)
class Score:
    """Percentages."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Evaluation:
    """Means over the repeats, and their standard deviations."""

    ambiguous: Score
    all: Score
    ambiguous_spread: Score
    all_spread: Score
    repeats: int

    @classmethod
    def of(cls, runs: Iterable[tuple[pl.DataFrame, pl.Series]], gold: pl.DataFrame, ambiguous: pl.Series) -> Evaluation:
        """Each run is its answers, and the ids of the glosses to leave out."""
        gloss, scores = pl.col("gloss"), []
        for answers, left_out in runs:
            judged = gold.remove(gloss.is_in(left_out.implode()))
            scores.append(
                [astuple(score(answers, part)) for part in (judged.filter(gloss.is_in(ambiguous.implode())), judged)]
            )
        means, spreads = np.mean(scores, axis=0), np.std(scores, axis=0, ddof=min(len(scores) - 1, 1))
        hard, every, hard_spread, every_spread = (Score(*row) for row in np.vstack([means, spreads]).tolist())
        return cls(hard, every, hard_spread, every_spread, len(scores))


def score(answers: pl.DataFrame, gold: pl.DataFrame) -> Score:
    """`answers` has `gloss` and `entity`; `gold` has `gloss` and the list of right `entities`, which may be empty."""
    given = gold.join(answers, on="gloss")
    right = given.filter(pl.col("entities").list.contains(pl.col("entity"))).height
    wanted = gold.filter(pl.col("entities").list.len() > 0).height
    return Score(
        100 * right / max(given.height, 1), 100 * right / max(wanted, 1), 200 * right / max(given.height + wanted, 1)
    )


def ambiguous_glosses(kb: KnowledgeBase, glosses: pl.DataFrame) -> pl.Series:
    """The ids of the glosses whose title, less a trailing "(...)", names two or more entities.

    Names are compared by their bare words and not by `name_key`, so that a change to how candidates are found never
    changes what is judged.
    """

    def bare(names: pl.Expr) -> pl.Expr:
        plain = names.str.normalize("NFKD").str.replace_all(r"\p{Mn}", "").str.to_lowercase().str.replace_all("ß", "ss")
        return plain.str.extract_all(r"[\p{L}\p{N}]+").list.join(" ").replace("", None).alias("words")

    named = kb.names.select("entity", bare(pl.col("name"))).unique().filter(pl.col("words").is_duplicated())
    titles = glosses.select("id", bare(pl.col("title").str.replace(r"\s*\([^()]*\)$", "")))
    return titles.join(named, on="words", how="semi")["id"]
