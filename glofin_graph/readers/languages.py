"""Choosing among literals by their `language` column, which is null for one that has no tag."""

import polars as pl

_OTHER = 3


def best_language(language: str) -> pl.Expr:
    """A rank: the very tag, then its dialects, then no tag, then English, then the rest."""
    tag, wanted = pl.col("language"), language.lower().replace("_", "-")
    main = wanted.partition("-")[0]
    return (
        pl.when(tag == wanted)
        .then(0)
        .when((tag == main) | tag.str.starts_with(f"{main}-"))
        .then(1)
        .when(tag.is_null())
        .then(2)
        .otherwise(_OTHER + (tag != "en"))
    )


def in_language(language: str) -> pl.Expr:
    return best_language(language) < _OTHER
