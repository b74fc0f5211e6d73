"""Candidates for glosses that have no title, in any language: the KB's names that they mention."""

import polars as pl

from glofin_graph.matching import settings
from glofin_graph.retrieval import Names, retrieve
from glofin_graph.retrieval.running_text import find_names
from glofin_graph.text.definitions import statement
from glofin_graph.text.names import qualifier

MENTIONED = "mentioned"
_WORD = r"[\p{L}\p{N}\p{M}]+"


def mentioned_pairs(names: pl.DataFrame, glosses: pl.Series, texts: pl.Series) -> pl.DataFrame:
    """`names` are the KB's, and `glosses` the rows that have the given `texts`.

    A pair's `title` is the mention as written. `start` counts the characters before it, `mentions` how often the entity
    is named, and `nested` says that a longer name holds it.
    """
    loosely = len(texts) <= settings.MAX_LOOSELY_READ
    if not loosely:
        # A large pool mentions names by the million. Where an English verb ends a subject, the head phrase must do.
        texts = texts.str.head(settings.MAX_MENTION_START)
        unparsed = texts.to_frame("text").select(statement(pl.col("text")).struct["subject"].is_null()).to_series()
        glosses, texts = glosses.filter(unparsed), texts.filter(unparsed)
    if texts.is_empty():
        return pl.DataFrame(schema={"start": pl.UInt32, "mentions": pl.UInt32, "nested": pl.Boolean})
    # In 'Application Programming Interface (API)' the bracket is a name too.
    bracketed = names.with_columns(name=qualifier(pl.col("name")), alias=True)
    names = pl.concat([names, bracketed.filter(pl.col("name").str.contains(r"\p{Lu}.*\p{Lu}"))])
    texts = texts.str.head(settings.MAX_COMPARED_CHARACTERS)
    spans = find_names(texts, names["name"]).select("text", "start", "end", "name", similarity=pl.lit(1.0))
    if loosely:
        spans = pl.concat([spans, _loose_spans(texts, names["name"])], how="vertical_relaxed")
    spans = pl.concat([spans.drop("name"), names[spans["name"]]], how="horizontal")
    spans = spans.with_columns(mentions=(pl.col("similarity") == 1).sum().over("text", "entity"))
    spans = spans.filter(pl.col("start") < settings.MAX_MENTION_START)
    surest = pl.col("similarity") - pl.col("start") / settings.MAX_MENTION_START
    spans = spans.sort(-surest, "alias", "name").unique(["text", "entity"], keep="first", maintain_order=True)
    return spans.select(
        *("entity", "name", "alias", "similarity", "start", "mentions"),
        gloss=glosses.gather(spans["text"]),
        title=pl.lit(texts.gather(spans["text"])).str.slice("start", pl.col("end") - pl.col("start")),
        nested=_nested(spans),
        source=pl.lit(MENTIONED),
        title_alias=False,
        related=False,
    )


def _loose_spans(texts: pl.Series, names: pl.Series) -> pl.DataFrame:
    """Runs of a text's opening words that are spelled nearly as a name is: inflected, misspelled or cut short."""
    pieces = texts.str.extract_all(rf"{_WORD}|(?s:.)").to_frame("piece").with_row_index("text").explode("piece")
    length = pl.col("piece").str.len_chars()
    words = pieces.with_columns(end=length.cum_sum().over("text")).filter(pl.col("piece").str.contains(_WORD))
    words = words.with_columns(start=pl.col("end") - length).filter(pl.col("start") < settings.MAX_LOOSE_START)
    runs = pl.concat(
        words.select("text", "start", pl.col("end").shift(-more).over("text"))
        for more in range(settings.MAX_LOOSE_WORDS)
    ).drop_nulls()
    phrases = runs.select(pl.lit(texts.gather(runs["text"])).str.slice("start", pl.col("end") - pl.col("start")))
    near = retrieve(Names(phrases.to_series()), Names(names), None, neighbours=2)
    near = near.filter(pl.col("similarity").is_between(settings.LEAST_LOOSE_SIMILARITY, 0.999))
    return runs[near["left"]].with_columns(name=near["right"], similarity=near["similarity"])


def _nested(spans: pl.DataFrame) -> pl.Series:
    placed = spans.select("text", "start", "end", "similarity").with_row_index()
    holds = (pl.col("start_right") <= pl.col("start")) & (pl.col("end_right") >= pl.col("end"))
    longer = pl.col("end_right") - pl.col("start_right") > pl.col("end") - pl.col("start")
    as_sure = pl.col("similarity_right") > pl.col("similarity") - settings.NESTING_SLACK
    inner = placed.join(placed, on="text").filter(holds, longer, as_sure)
    return placed["index"].is_in(inner["index"].implode())
