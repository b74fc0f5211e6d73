"""Does the gloss bear out the entity's facts: its neighbours in the graph, and its properties?"""

from functools import cached_property

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints, paired_dots
from glofin_graph.matching import settings
from glofin_graph.matching.features.fact_mentions import FactMentions
from glofin_graph.matching.features.feature import Arrays, Examples, pick, say, say_fit
from glofin_graph.matching.features.neighbourhood import glosses_around, main_directions
from glofin_graph.matching.features.shares import learned_shares, shares_of
from glofin_graph.matching.features.text_similarity import TextSimilarity
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.matching.regression import Prior
from glofin_graph.matching.texts import Texts

_CITED = 3


class FactFit(TextSimilarity):
    """The text is the values of the entity's most specific facts. More measures follow the usual three:

    log(1 + Σ worth) over the facts that the gloss names, where worth = log(1 + m · rarity / alike).
    Where it names none, 1 − Π(1 − m) over the entity's relations: the chance that a right gloss would have.
    For each of the `glosses_around` the entity: whether there are any, and the cosine with their mean.

    m is learned for each relation and property: the share of right glosses that name a fact of it.
    """

    name = "facts"
    ratios = (name,)
    particular = True
    prior = Prior.of((-0.5, 0.5), (4, 1.5), (1, 0.5), (3, 0.5), (-0.5, 1), *3 * [(-0.5, 0.5), (2, 1)])

    def __init__(self, problem: PreparedProblem, saved: Arrays) -> None:
        super().__init__(problem, saved)
        self._vectors = main_directions(problem.glosses.vectors) if self._listed.height else problem.glosses.vectors
        self._glosses_around = 3 * [np.zeros((self._listed.height, self._vectors.shape[1]), np.float32)]

    def observe(self, probability: Floats) -> None:
        if self._listed.height:
            entities = self._listed["entity"].to_numpy()
            self._glosses_around = []  # the old and the new would not both fit in memory
            self._glosses_around = glosses_around(self.problem, entities, probability, self._vectors)
            self.forget_measures()

    def texts_of_the_kb(self) -> tuple[Texts, Ints]:
        estimator = self.problem.stem_vectors if self._listed.height > settings.MAX_ENCODED_FACT_LISTS else None
        return self.of_entities(self._listed["entity"], self._listed["value"], estimator=estimator)

    def fit(self, examples: Examples) -> None:
        if self._listed.is_empty():
            return
        self.learned |= learned_shares(_by_relation(self._of_pairs), examples.probability, *settings.PRIOR_NAMING_SHARE)
        self.forget_measures()
        super().fit(examples)

    def measures(self, gloss: Ints, text: Ints) -> Floats:
        cosines = [paired_dots(self._vectors, gloss, around, text) for around in self._glosses_around]
        cases = self._mentions.of(gloss, self._listed["entity"].to_numpy()[text])
        named, relations = self._named(cases), _by_relation(cases)
        worth = np.bincount(named["pair"], named["worth"], len(gloss))
        expected = -np.expm1(np.bincount(relations["pair"], np.log1p(-self._shares(relations)), len(gloss)))
        around = (measure for cosine in cosines for measure in (cosine != 0, cosine))
        return np.column_stack([super().measures(gloss, text), np.log1p(worth), (worth == 0) * expected, *around])

    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        if self._listed.is_empty():
            return []
        named = self._named(self._of_pairs).sort("pair", "worth", descending=[False, True], maintain_order=True)
        named = named.unique(["pair", "value"], keep="first", maintain_order=True)
        facts = pl.format("'{}' ({})", "value", pl.col("relation").str.strip_suffix(" ←"))
        cited = named.group_by("pair").agg(cited=facts.head(_CITED).str.join(", "))
        table = added.with_columns(pair=pl.Series(rows, dtype=pl.UInt32))
        table = table.join(cited, on="pair", how="left", maintain_order="left")
        listed = pick(self._listed["value"].str.replace(r"^(.{40,}?), .*", "$1, …"), self.text_of_pair[rows])
        names_some = say(pl.col(self.name) > settings.TELLING, "For: the gloss names {}.", "cited")
        fits = say_fit(self.name, "the entity's facts '" + pl.lit(listed) + "'")
        return table.select(pl.coalesce(names_some, fits)).get_columns()

    def _named(self, cases: pl.DataFrame) -> pl.DataFrame:
        named = cases.filter("hit")
        return named.with_columns(worth=(pl.lit(self._shares(named)) * pl.col("rarity") / pl.col("alike")).log1p())

    def _shares(self, cases: pl.DataFrame) -> Floats:
        return shares_of(cases["relation"], self.learned, settings.PRIOR_NAMING_SHARE[0])

    @cached_property
    def _mentions(self) -> FactMentions:
        return FactMentions(self.problem)

    @cached_property
    def _of_pairs(self) -> pl.DataFrame:
        return self._mentions.of(self.problem.pairs.gloss, self.problem.pairs.entity)

    @cached_property
    def _listed(self) -> pl.DataFrame:
        values = pl.col("value").unique(maintain_order=True).head(settings.MAX_LISTED_FACTS).str.join(", ")
        return self.problem.facts.named.group_by("entity", maintain_order=True).agg(values)


def _by_relation(cases: pl.DataFrame) -> pl.DataFrame:
    return cases.group_by("pair", "relation", maintain_order=True).agg(pl.col("hit").any())
