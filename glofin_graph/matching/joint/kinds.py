"""A kind is a set of categories that holds some candidate. Entities of one kind look alike to the category models."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, unit
from glofin_graph.matching.joint.pairs import Pairs
from glofin_graph.matching.joint.wording import words
from glofin_graph.matching.problem import Problem
from glofin_graph.text.vectors import Encoder

MAX_OTHER_CATEGORIES = 2000  # the largest categories, which a gloss may name even if they hold no candidate
_MIN_MEAN_PIECE = 3.5


@dataclass(frozen=True, eq=False)
class Kinds:
    """`direct` and `labels` are kinds × categories; `labels` is closed upward.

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
    def of(cls, problem: Problem, pairs: Pairs, encoder: Encoder, spellings: Mapping[str, str]) -> "Kinds":
        kb, ancestors = problem.kb, problem.ontology.ancestors
        first = pairs.entities.with_row_index("at").select(
            pl.col("at").min().over(pl.col("categories").list.join("\0"))
        )
        examples, of_entity = np.unique(first["at"].to_numpy(), return_inverse=True)
        direct = kb.membership[pairs.entities["row"].to_numpy()[examples]]
        sizes = pl.DataFrame({"size": -(kb.membership.sum(axis=0) @ ancestors), "name": kb.categories["name"]})
        largest = sizes.select(pl.arg_sort_by("size", "name")).to_series().to_numpy()[:MAX_OTHER_CATEGORIES]
        named = np.union1d(direct.indices, largest).astype(np.int64)
        names = kb.categories["name"][named]
        spelled = pl.Series([spellings.get(name, name) for name in names], dtype=pl.String)
        vectors = encoder.encode(spelled.to_list())
        return cls(of_entity, direct, direct @ ancestors, named, np.isin(named, largest), names, vectors)

    @property
    def stated(self) -> Bools:
        """The kinds that have any category."""
        return np.diff(self.direct.indptr) > 0

    def name_vectors(self) -> Floats:
        """For each kind, the direction of its categories' names."""
        return unit(self.direct[:, self.named].astype(np.float32) @ self.vectors)


def spell_out(names: pl.Series, texts: pl.Series) -> dict[str, str]:
    """Category names that run words together ('sportsteam', 'SportsTeam'), split into words that the texts use."""
    used = texts.to_frame("word").select(words(pl.col("word"))).explode("word").drop_nulls()["word"].value_counts()
    total = max(int(used["count"].sum()), 1)
    costs = {word: math.log(total / count) for word, count in used.iter_rows() if len(word) > 1 and count > 1}

    def spell(name: str) -> str:
        parted = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
        return " ".join(_split(word, costs) for word in parted.split())

    return {name: spelled for name in sorted(set(names)) if (spelled := spell(name)) != name}


def _split(word: str, costs: Mapping[str, float]) -> str:
    lower = word.lower()
    if lower in costs or not 6 < len(lower) < 40 or not lower.isalpha():
        return word
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for end in range(1, len(lower) + 1):
        pieces = ((best[start], lower[start:end]) for start in range(end))
        known = [(cost + costs[piece], (*before, piece)) for (cost, before), piece in pieces if piece in costs]
        best.append(min(known, default=(math.inf, ())))
    cost, split = best[-1]
    return " ".join(split) if cost < math.inf and len(lower) / len(split) >= _MIN_MEAN_PIECE else word
