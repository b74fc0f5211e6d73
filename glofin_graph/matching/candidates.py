"""Which entities a gloss might define: those that its head phrase names (paper 3.2)."""

import polars as pl

from glofin_graph.records import KnowledgeBase
from glofin_graph.text.names import name_key


def find_candidates(kb: KnowledgeBase, heads: pl.Series) -> pl.DataFrame:
    """Pairs of `gloss` (a row of `heads`) and `entity` (a row of the KB), sorted.

    `name` is the entity's string that matched, and `alias` says that it is not the entity's main name.
    """
    names = kb.names.lazy().with_columns(key=name_key(pl.col("name")))
    phrases = heads.to_frame("head").lazy().with_row_index("gloss").select("gloss", key=name_key(pl.col("head")))
    return (
        phrases.join(names, on="key")
        .sort("gloss", "entity", "alias", "name")
        .unique(["gloss", "entity"], keep="first", maintain_order=True)
        .select("gloss", "entity", "name", "alias")
        .collect()
    )
