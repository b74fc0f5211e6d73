"""Names that run their words together."""

import math
import re
from collections.abc import Mapping

import polars as pl

from glofin_graph.parallel import each_text
from glofin_graph.text.names import words

_MIN_MEAN_PIECE = 3.5  # letters; any word can be cut into shorter ones


def spell_out(names: pl.Series, texts: pl.Series) -> dict[str, str]:
    """Names that run words together ('sportsteam', 'SportsTeam'), split into words that the texts use."""
    used = each_text(texts, words).explode().drop_nulls().rename("word").value_counts()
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
