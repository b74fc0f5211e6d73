"""From all the names of a KB and all the titles of a pool to the pairs worth scoring."""

from collections.abc import Callable

import polars as pl

from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.matching import settings
from glofin_graph.matching.candidates.name_evidence import with_margins
from glofin_graph.matching.candidates.name_trust import trusted_pairs, with_exact_rivals
from glofin_graph.matching.candidates.untitled import MENTIONED, mentioned_pairs
from glofin_graph.matching.competition import CERTAIN
from glofin_graph.retrieval import EXACT, SIMILAR, VARIANT, Names, retrieve
from glofin_graph.retrieval.keys import acronym_pairs
from glofin_graph.text.abbreviations import abbreviates
from glofin_graph.text.definitions import defines_nothing
from glofin_graph.text.names import fold, qualifier, without_qualifier
from glofin_graph.text.vectors import Encoder

EMPTY = "empty"  # the `variation` of an exact name whose gloss defines nothing
_SUREST_FIRST = pl.Enum([EXACT, VARIANT, MENTIONED, SIMILAR])
_KEPT = "gloss", "entity", "name", "alias", "title", "title_alias", "source", "variation"


def find_candidates(
    kb: KnowledgeBase,
    glosses: pl.DataFrame,
    texts_of: Callable[[pl.Series], pl.Series],
    encoder: Encoder,
    pool_size: int,
) -> pl.DataFrame:
    """Pairs of `gloss` (a row of `glosses`) and `entity` (a row of the KB), sorted.

    glosses: `title` (given or found), `aliases`, `related_names`, and `untitled` where none was given.
    texts_of: the texts of some rows of `glosses`. Only those that have a candidate are asked for.
    pool_size: more than there are `glosses`, if those are only what an index found.

    A pair has the `name` and the `title` that met, whether each is only an alias, its `source` and `variation`, and,
    unless it is exact, its `trust`: the log odds that it is a match, if neither end has a better one.
    """
    names = all_names(kb.entities, "entity", "name", "alias")
    titles = all_names(glosses, "gloss", "title", "title_alias")
    few = max(names.height, titles.height, pool_size) <= settings.MAX_ENCODED_NAMES
    pairs = _by_name(names, titles, encoder if few else None)
    untitled = glosses["untitled"].arg_true()
    mentioned = mentioned_pairs(kb.names, untitled, texts_of(untitled))
    pairs = (
        pl.concat([pairs, mentioned], how="diagonal_relaxed")
        .sort(
            "related",
            pl.col("source").cast(_SUREST_FIRST),
            -pl.col("similarity"),
            "alias",
            "title_alias",
            "name",
            "title",
        )
        .unique(["gloss", "entity"], keep="first")
    )
    is_exact = (pl.col("source") == EXACT) & ~pl.col("related")
    exact, inexact = (
        pairs.filter(is_exact),
        with_margins(pairs.filter(~is_exact)).sort("name", "title", "entity", "gloss"),
    )
    # A gloss that defines nothing must not shut out one that does. It stays a candidate, so that `explain` can say why.
    empty = defines_nothing(pl.col("title"), pl.col("text"))
    exact = exact.with_columns(text=texts_of(exact["gloss"])).with_columns(empty=empty)
    refused = exact.filter("empty").with_columns(variation=pl.lit(EMPTY), trust=-CERTAIN)
    exact = exact.remove("empty")
    inexact = with_exact_rivals(inexact, exact)
    inexact = inexact.with_columns(text=texts_of(inexact["gloss"])).filter(_acronym_is_spelled_out(), ~empty)
    trusted = trusted_pairs(kb, pool_size, exact, inexact)
    found = [exact.select(_KEPT), trusted.select(*_KEPT, "trust"), refused.select(*_KEPT, "trust")]
    return pl.concat(found, how="diagonal_relaxed").sort("gloss", "entity")


def all_names(table: pl.DataFrame, owner: str, name: str, alias: str) -> pl.DataFrame:
    """A row for each name, alias and related name."""
    numbered = table.with_row_index(owner)
    sorts = (name, False, False), ("aliases", True, False), ("related_names", True, True)
    parts = []
    for column, is_alias, related in sorts:
        part = numbered.select(owner, pl.col(column).alias(name), pl.lit(is_alias).alias(alias), related=related)
        parts.append((part.explode(name) if is_alias else part).drop_nulls(name))
    return pl.concat([*parts, _bracketed_names(parts[0], name).with_columns(pl.lit(True).alias(alias))])


def _bracketed_names(names: pl.DataFrame, column: str) -> pl.DataFrame:
    """In 'stock keeping unit (SKU)' and in 'SKU (stock keeping unit)', the bracket is a name too."""
    name = pl.col(column)
    names = names.filter(name.str.contains(r"\p{Lu}\w*\p{Lu}"), qualifier(name).is_not_null())
    parted = names.select(bare=without_qualifier(name), bracket=qualifier(name))
    abbreviated = [abbreviates(bare, bracket) or abbreviates(bracket, bare) for bare, bracket in parted.iter_rows()]
    return names.with_columns(qualifier(name)).filter(pl.Series(abbreviated, dtype=pl.Boolean))


def _by_name(names: pl.DataFrame, titles: pl.DataFrame, encoder: Encoder | None) -> pl.DataFrame:
    left, right = Names(names["name"]), Names(titles["title"])
    acronyms = acronym_pairs(left, right).with_columns(
        source=pl.lit(VARIANT), variation=pl.lit("acronym"), similarity=0
    )
    # A code that is only an alias has the initials of too many titles.
    acronyms = acronyms.filter(~names["alias"][acronyms["left"]] & ~titles["title_alias"][acronyms["right"]])
    found = pl.concat([retrieve(left, right, encoder), acronyms], how="diagonal_relaxed")
    ours, theirs = names[found["left"]], titles[found["right"]]
    pairs = pl.concat([found, ours.drop("related"), theirs.drop("related")], how="horizontal").with_columns(
        related=ours["related"] | theirs["related"],
        name_form=left.forms[found["left"]],
        title_form=right.forms[found["right"]],
    )
    pairs = pairs.filter(~pl.col("related") | (pl.col("source") != SIMILAR))
    return pairs.with_columns(variation=pl.when("related").then(pl.lit("related")).otherwise("variation"))


def _acronym_is_spelled_out() -> pl.Expr:
    """The gloss holds the KB's name, be that the code or the long form."""
    name, text = pl.col("name"), pl.when(variation="acronym").then("text")
    code = name.str.replace_all(".", "", literal=True)
    holds_code = text.str.extract_all(r"\b\p{Lu}{2,}\b").list.contains(code)
    holds_name = name.str.contains(" ", literal=True) & fold(text).str.contains(fold(name), literal=True)
    return pl.col("variation").ne_missing("acronym") | holds_code | holds_name
