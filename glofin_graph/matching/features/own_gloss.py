"""Does the gloss resemble the one that the entity already has?"""

import numpy as np
import polars as pl

from glofin_graph.arrays import Ints
from glofin_graph.matching.features.feature import say_fit
from glofin_graph.matching.features.text_similarity import TextSimilarity
from glofin_graph.matching.regression import Prior
from glofin_graph.matching.texts import Texts


class OwnGloss(TextSimilarity):
    name = "own_gloss"
    ratios = (name,)
    particular = True
    prior = Prior.of((-4, 0.5), (12, 1), (1, 0.5))

    def texts_of_the_kb(self) -> tuple[Texts, Ints]:
        problem = self.problem
        own = np.full(problem.pairs.entities.height, -1)
        own[problem.glossed] = np.arange(len(problem.glossed))
        return problem.own_glosses, own[problem.pairs.entity]

    def explain(self, rows: Ints, added: pl.DataFrame) -> list[pl.Series]:
        return added.select(say_fit(self.name, pl.lit("the gloss that the KB has"))).get_columns()
