"""The sheets that a curator fills in."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

_DOUBTFUL = {
    **dict.fromkeys(("decision", "instead", "title", "text", "name", "categories"), pl.String),
    "confidence": pl.Float64,
    **dict.fromkeys(("rivals", "entity", "gloss", "hash"), pl.String),
}


def doubtful_sheet(glosses: Sequence[Mapping[str, Any]]) -> pl.DataFrame:
    rows = []
    for gloss in glosses:
        match, *rivals = gloss["candidates"]
        listed = "; ".join(
            f"{rival['entity']} = {rival['name']} ({', '.join(rival['categories'])})" for rival in rivals
        )
        rows.append({**gloss, **match, "categories": ", ".join(match["categories"]), "rivals": listed or None})
    return pl.DataFrame({name: [row.get(name) for row in rows] for name in _DOUBTFUL}, schema=_DOUBTFUL)


def decided_sheet(decisions: pl.DataFrame, entity_names: Mapping[str, str]) -> pl.DataFrame:
    """`status` says whether a decision's entity and gloss are still there."""
    name = pl.col("entity").replace_strict(entity_names, default=None, return_dtype=pl.String)
    status = (
        pl.when(name.is_null())
        .then(pl.lit("entity gone"))
        .when(pl.col("gloss").is_null())
        .then(pl.lit("gloss gone"))
        .otherwise(pl.lit("holds"))
    )
    return decisions.sort("title", "text", "entity").select(
        pl.when("verdict").then(pl.lit("accept")).otherwise(pl.lit("reject")).alias("decision"),
        pl.lit(None, pl.String).alias("instead"),
        *("title", "text", name.alias("name"), status.alias("status"), "decided", "entity", "gloss", "hash"),
    )
