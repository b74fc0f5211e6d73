"""The problem in an order that follows from content alone, so that no id or row number can sway an answer."""

import zlib
from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Ints
from glofin_graph.matching.problem import Problem
from glofin_graph.text.names import name_key

_SHOWN_CATEGORIES = 3


@dataclass(frozen=True, eq=False)
class Pairs:
    """`gloss` and `entity` give each pair's rows in `glosses` and `entities`.

    entities: those that are candidates, with `row` their place in the KB and `category_names` as one text.
    table: the problem's pairs.
    problem_order: index an array of pairs with this to get the problem's order back.
    """

    glosses: pl.DataFrame
    entities: pl.DataFrame
    table: pl.DataFrame
    gloss: Ints
    entity: Ints
    seeds: Bools
    problem_order: Ints

    @classmethod
    def of(cls, problem: Problem) -> Pairs:
        kb = problem.kb
        glosses = problem.glosses.with_row_index("row").with_columns(pl.col("title", "text").fill_null(""))
        glosses = glosses.sort("title", "text", "row")
        entities = (
            kb.entities.with_row_index("row")[np.unique(problem.pair_entity)]
            .with_columns(category_names=kb.category_names())
            .sort("category_names", "name", pl.col("aliases").list.join("|"), "gloss", "row")
        )
        gloss = np.argsort(glosses["row"].to_numpy())[problem.pair_gloss]
        by_row = np.argsort(entities["row"].to_numpy())
        entity = by_row[np.searchsorted(entities["row"].to_numpy()[by_row], problem.pair_entity)]
        order = np.lexsort([entity, gloss])
        gloss, entity = gloss[order], entity[order]
        table = problem.pairs[order].drop("gloss", "entity")
        return cls(glosses, entities, table, gloss, entity, problem.seeds[order], np.argsort(order))

    def __len__(self) -> int:
        return len(self.gloss)

    @property
    def exact(self) -> Bools:
        """The pairs whose title is a name of the entity. The others have a `trust`."""
        return self.table["trust"].is_null().to_numpy()

    def shown_categories(self, entity: Ints) -> pl.Series:
        """The first few categories of each of these entities, or null where it has none."""
        names = pl.col("category_names").str.split(", ")
        more = pl.when(names.list.len() > _SHOWN_CATEGORIES).then(pl.lit(", …"))
        shown = pl.concat_str(names.list.head(_SHOWN_CATEGORIES).list.join(", "), more, ignore_nulls=True)
        return self.entities.select(shown.replace("", None)).to_series()[entity]


def name_hashes(names: pl.Series) -> Ints:
    """A number for each name that is the same for all its spellings, on any machine."""
    keys = names.to_frame("name").select(name_key(pl.col("name")).fill_null("")).to_series()
    return np.fromiter((zlib.crc32(key.encode()) for key in keys), np.int64, len(keys))
