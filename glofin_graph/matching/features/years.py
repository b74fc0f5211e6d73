"""Does the gloss give the entity's year, or another?"""

from typing import ClassVar

import numpy as np
import polars as pl

from glofin_graph.arrays import Ints
from glofin_graph.matching import settings
from glofin_graph.matching.features.feature import Arrays, Columns, Examples, Feature, PriorWeights, pick, say
from glofin_graph.matching.features.shares import learned_shares, shares_of
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.text.definitions import first_sentence, years


class Years(Feature):
    """With m the learned share of right glosses that give a property's year, of those that open with any year:

    same_year = log(m / chance), where the gloss gives it;
    other_year = −log(1 − m), where its first sentence has years, and none is within one of the entity's.
    """

    name = "years"
    signals: ClassVar[PriorWeights] = {"same_year": (0.8, 0.05), "other_year": (-1.3, 0.05)}
    particular = True

    def __init__(self, problem: PreparedProblem, saved: Arrays) -> None:
        super().__init__(problem, saved)
        pairs, dated = problem.pairs, problem.facts.years
        cases = pl.DataFrame({"entity": pairs.entity}, {"entity": pl.UInt32}).with_row_index("pair")
        cases = cases.join(dated, on="entity", maintain_order="left_right")
        title, text = pl.col("title") + " ", pl.col("text").str.head(settings.MAX_COMPARED_CHARACTERS)
        glosses = pairs.glosses[pairs.gloss[cases["pair"].to_numpy()]]
        cases = cases.hstack(glosses.select(given=years(title + text), opening=years(title + first_sentence(text))))
        year, given = pl.col("year"), pl.col("given")
        near = given.list.contains(year) | given.list.contains(year - 1) | given.list.contains(year + 1)
        cases = cases.with_columns(hit=given.list.contains(year), near=near.any().over("pair"))
        self._cases = cases.filter(pl.col("hit") | (pl.col("opening").list.len() > 0))

    def fit(self, examples: Examples) -> None:
        self.learned = learned_shares(self._cases, examples.probability, *settings.PRIOR_YEAR_SHARE)

    def score(self) -> Columns:
        share = shares_of(self._cases["relation"], self.learned, settings.PRIOR_YEAR_SHARE[0])
        pair, hit, near = (self._cases[name].to_numpy() for name in ("pair", "hit", "near"))
        same, other = np.zeros((2, len(self.problem.pairs)))
        np.maximum.at(same, pair[hit], np.log(share[hit] / settings.YEAR_BY_CHANCE))
        np.maximum.at(other, pair[~near], -np.log1p(-share[~near]))
        return {"same_year": same, "other_year": other}

    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        cases = self._cases.sort("hit", maintain_order=True).unique("pair", keep="last")
        case = np.full(len(self.problem.pairs), -1)
        case[cases["pair"].to_numpy()] = np.arange(cases.height)
        texts = cases.select(fact=pl.format("{} ({})", "year", "relation"), given=pl.col("opening").list.first())
        fact, given = (pl.lit(pick(column, case[rows])) for column in texts)
        return added.select(
            same=say(pl.col("same_year") > settings.TELLING, "For: the gloss gives its year, {}.", fact),
            other=say(pl.col("other_year") < -settings.TELLING, "Against: the gloss gives {}, not {}.", given, fact),
        ).get_columns()
