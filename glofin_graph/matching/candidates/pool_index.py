"""Which glosses of a large pool a small KB could match, by an index of their titles."""

from collections.abc import Callable

import polars as pl

from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.matching.candidates.finding import all_names
from glofin_graph.retrieval import Names
from glofin_graph.retrieval.index import entries_of, look_up

_UNTITLED = "\0untitled"  # what such a gloss defines depends on the KB, so every look-up finds it


def index_pool(glosses: pl.DataFrame) -> tuple[pl.Series, pl.DataFrame]:
    """The glosses' ids, and the entries, whose owners are rows of those. The order owes nothing to the ids."""
    glosses = glosses.select("id", "aliases", "related_names", name=pl.col("title").fill_null(_UNTITLED)).sort(
        "name", "id"
    )
    return glosses["id"], entries_of(all_names(glosses, "owner", "name", "alias").select("owner", "name"))


def possible_glosses(kb: KnowledgeBase, glosses: int, read_entries: Callable[[pl.Series], pl.DataFrame]) -> pl.Series:
    """Rows of the ids of `index_pool`, of which there are `glosses`."""
    names = all_names(kb.entities, "entity", "name", "alias")["name"].extend_constant(_UNTITLED, 1)
    return look_up(Names(names.unique().sort()), glosses, read_entries)
