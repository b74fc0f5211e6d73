"""The stems of a text's words, by the Snowball stemmer for English. It leaves most foreign words as they are."""

from collections.abc import Callable

import polars as pl
import Stemmer

from glofin_graph.parallel import sliced
from glofin_graph.text.names import words


@sliced
def stems(texts: pl.Series) -> pl.Series:
    """For each text, the distinct stems of its words."""
    return each_word(texts.to_frame("text").select(words(pl.col("text"))).to_series(), stem_words).list.unique()


def stem_words(words: pl.Series) -> pl.Series:
    return pl.Series(Stemmer.Stemmer("english", 0).stemWords(words.to_list()), dtype=pl.String)


def each_word(lists: pl.Series, change: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Change every word of some lists, each distinct word once."""
    distinct = lists.explode().drop_nulls().unique()
    return lists.list.eval(
        pl.element().replace_strict(distinct, change(distinct), default=None, return_dtype=pl.String)
    )
