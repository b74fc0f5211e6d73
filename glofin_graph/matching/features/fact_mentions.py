"""Which of an entity's facts a gloss names: a neighbour, or the value of a property."""

import numpy as np
import polars as pl

from glofin_graph.arrays import Ints, paired_sparse_dots
from glofin_graph.kb.records import rows_of
from glofin_graph.matching import settings
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.matching.texts import bag
from glofin_graph.text.languages.english.words import STOP_WORDS
from glofin_graph.text.names import without_qualifier
from glofin_graph.text.stems import stems


class FactMentions:
    """A gloss names a fact if it holds all the stems of the value, in any order."""

    def __init__(self, problem: PreparedProblem) -> None:
        facts = problem.facts.named
        aliases = facts.filter(inverse=False).with_columns(
            value=pl.col("aliases").list.head(settings.MAX_NEIGHBOUR_ALIASES)
        )
        facts = pl.concat([facts, aliases.explode("value").drop_nulls("value")])
        values = facts["value"].unique().sort()
        words = stems(values.to_frame().select(without_qualifier(pl.col("value"))).to_series())
        words = words.list.filter(~pl.element().is_in(STOP_WORDS))
        self._values, self._glosses = bag(words, problem.vocabulary), problem.glosses.stems.sign()
        inverse_shares = (self._glosses.shape[0] + settings.IMAGINED_GLOSSES) / self._glosses.sum(axis=0).clip(1)
        rarity, held = np.zeros(len(values)), self._values.tocoo()
        np.maximum.at(rarity, held.row, inverse_shares[held.col])
        value = rows_of(facts["value"], values)
        self._facts = facts.select(
            "entity",
            "value",
            "alike",
            relation=pl.when("inverse").then(pl.col("relation") + " ←").otherwise("relation"),
            row=value,
            words=words.list.len().gather(value),
            rarity=rarity[value.to_numpy()],
        ).filter(pl.col("words") > 0)

    def of(self, gloss: Ints, entity: Ints) -> pl.DataFrame:
        """For each given `pair`, a row for each fact of its entity: `relation`, `value`, `alike`, `rarity` and `hit`.

        `rarity` is 1 / the share of the glosses that hold the value's rarest word.
        """
        pairs = pl.DataFrame({"entity": entity}, {"entity": pl.UInt32}).with_row_index("pair")
        cases = pairs.join(self._facts, on="entity", maintain_order="left_right")
        found = paired_sparse_dots(
            self._glosses, gloss[cases["pair"].to_numpy()], self._values, cases["row"].to_numpy()
        )
        return cases.with_columns(hit=pl.col("words") == found)
