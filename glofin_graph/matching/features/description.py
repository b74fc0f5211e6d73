"""Does the gloss resemble the entity's description?"""

import polars as pl

from glofin_graph.arrays import Ints
from glofin_graph.matching.features.feature import say_fit
from glofin_graph.matching.features.text_similarity import TextSimilarity
from glofin_graph.matching.regression import Prior
from glofin_graph.matching.texts import Texts
from glofin_graph.text.definitions import definitions


class Description(TextSimilarity):
    """A description need not define, so it is expected to lie further from a right gloss than a definition does."""

    name = "description"
    ratios = (name,)
    particular = True
    prior = Prior.of((-3, 0.5), (12, 1), (1, 0.5))

    def texts_of_the_kb(self) -> tuple[Texts, Ints]:
        described = self.problem.facts.descriptions
        names = self.problem.pairs.entities["name"][described["entity"]]
        return self.of_entities(described["entity"], definitions(described.select(title=names, text="description")))

    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        return added.select(say_fit(self.name, pl.lit("the entity's description"))).get_columns()
