"""What every feature has: a prior, a fit, a score and an explanation."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Floats, Ints
from glofin_graph.matching import settings
from glofin_graph.matching.prepared import PreparedProblem

type Arrays = Mapping[str, np.ndarray[Any, Any]]
type Columns = Mapping[str, Floats]
type PriorWeights = Mapping[str, tuple[float, float]]
"""For each column, its weight before any learning, and give or take how much. A tiny KB has nothing else."""


@dataclass(frozen=True, eq=False)
class Examples:
    """One value for each pair.

    probability: how far it is to be learned from as a match. In the first round that is 0 for all but the seeds.
    share: of its group of paraphrases.
    certain: a curator accepted it.
    """

    probability: Floats
    share: Floats
    certain: Bools


class Feature(ABC):
    """Gives every pair a value in each of its columns. A column's name is unique, and it is one of three sorts.

    ratios: log likelihood ratios, which the feature calibrates itself.
    signals: other evidence from the gloss's text. EM learns a weight for each.
    forms: what makes a pair likely before its text is read. Their weights also set the rate of "no match".
    """

    name: ClassVar[str]
    ratios: ClassVar[tuple[str, ...]] = ()
    signals: ClassVar[PriorWeights] = {}
    forms: ClassVar[PriorWeights] = {}
    particular: ClassVar[bool] = False  # it rests on what is known of one entity, and not of its sort

    def __init__(self, problem: PreparedProblem, saved: Arrays) -> None:
        """`saved` is what `to_arrays` gave after an earlier fit, or nothing."""
        self.problem, self.learned = problem, dict(saved)

    def observe(self, probability: Floats) -> None:  # noqa: B027
        """For evidence that rests on other pairs: take note of every pair's probability so far."""

    def fit(self, examples: Examples) -> None:  # noqa: B027
        """Learn from the pairs that are believed so far, into `learned`."""

    @abstractmethod
    def score(self) -> Columns: ...

    @abstractmethod
    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        """Columns of sentences about the given pairs, null where there is nothing to say.

        `added` holds what each column adds to their log odds.
        """

    def to_arrays(self) -> Arrays:
        return self.learned


class CategoryFeature(Feature):
    """Holds a gloss against an entity's categories, and so can also tell that a category is wrong."""

    @abstractmethod
    def score_with_own_glosses(self) -> Columns:
        """A value for each row of `PreparedProblem.with_own_glosses`."""

    @abstractmethod
    def other_category(self, rows: Ints) -> pl.Series:
        """For some of those rows, words that say which category the gloss speaks for instead, or null."""

    def score(self) -> Columns:
        return {name: column[: len(self.problem.pairs)] for name, column in self.score_with_own_glosses().items()}


def say(condition: pl.Expr, text: str, *values: str | pl.Expr) -> pl.Expr:
    """The text, with the values in its braces, where the condition holds."""
    return pl.when(condition).then(pl.format(text, *values) if values else pl.lit(text))


def say_fit(column: str, subject: pl.Expr) -> pl.Expr:
    """That the gloss fits the subject, or does not, where the column adds or takes enough to tell."""
    return pl.coalesce(
        say(pl.col(column) > settings.TELLING, "For: the gloss fits {}.", subject),
        say(pl.col(column) < -settings.TELLING, "Against: the gloss does not fit {}.", subject),
    )


def pick(values: pl.Series, rows: Ints) -> pl.Series:
    """Null where the row is -1."""
    return values.extend_constant(None, 1)[np.where(rows < 0, len(values), rows)]
