"""How alike two glosses of one name are, as evidence that they define the same thing."""

import numpy as np
import polars as pl

from glofin_graph.arrays import Bools, Floats, Ints, paired_dots
from glofin_graph.matching import settings
from glofin_graph.matching.prepared import PreparedProblem
from glofin_graph.text.definitions import first_sentence, main_nouns, years
from glofin_graph.text.names import fold, qualifier

_PROPER_NAME = r" \p{Lu}\p{L}+"


def likeness(problem: PreparedProblem, a: Ints, b: Ints) -> tuple[Floats, Floats]:
    """By their wording: the cosine of the sentence vectors or of the rare words, whichever is higher. And that, moved
    by what the two state.

    Each is −1 where their years or their titles' qualifiers tell them apart, as with two remakes, or only a name does.
    """
    texts = problem.glosses
    mass = texts.stems.sum(axis=1).clip(1e-9)
    shared = texts.stems[a].minimum(texts.stems[b]).sum(axis=1) / np.sqrt(mass[a] * mass[b])
    cosine = np.maximum(paired_dots(texts.vectors, a, texts.vectors, b), shared).astype(np.float64)

    rows, at = np.unique(np.concatenate([a, b]), return_inverse=True)
    stated = _stated(problem, rows)
    one, other = stated[at[: len(a)]], stated[at[len(a) :]]
    same_qualifier = (one["qualifier"] == other["qualifier"]).to_numpy()
    one_bare = ((one["qualifier"] == "") != (other["qualifier"] == "")).to_numpy()
    reworded = ~same_qualifier & _synonymous(problem, one["sort"], other["sort"])
    same_sort = ~reworded & _synonymous(problem, one["noun"], other["noun"])
    # A city in Maine and a city in Oregon are of one sort, but disagree.
    agreeing = same_sort & ~_disjoint(one["names"], other["names"]) & (one["proper"] & other["proper"]).to_numpy()
    moved = settings.REWORDED_QUALIFIER * reworded + settings.SAME_SORT * agreeing - settings.ONE_QUALIFIER * one_bare
    comparable = same_qualifier | reworded | (one_bare & agreeing)
    possible = ~_disjoint(one["years"], other["years"]) & ~_one_template(one, other)
    return np.where(same_qualifier & possible, cosine, -1), np.where(comparable & possible, cosine + moved, -1)


def _one_template(one: pl.DataFrame, other: pl.DataFrame) -> Bools:
    """The same wording around other names: 'It lies in the centre of York', and 'It lies in the centre of Leeds'."""
    shared = one["plain_words"].list.set_intersection(other["plain_words"]).list.len()
    same_wording = (
        shared >= settings.TEMPLATE_SHARE * one["plain_words"].list.set_union(other["plain_words"]).list.len()
    )
    ours, theirs = (
        a["all_names"].list.set_difference(b["all_names"]).list.len() for a, b in ((one, other), (other, one))
    )
    return (same_wording & (ours > 0) & (theirs > 0)).to_numpy()


def _stated(problem: PreparedProblem, rows: Ints) -> pl.DataFrame:
    """Each gloss's `qualifier`, the `sort` of thing that this names, its main `noun`, its `years` and proper `names`.

    `proper` says that its title may be a proper name.
    """
    bracket, definitions = fold(qualifier(pl.col("title"))).fill_null(""), problem.definitions[rows]
    text = pl.col("text").str.head(settings.MAX_COMPARED_CHARACTERS)
    return problem.pairs.glosses[rows].select(
        qualifier=bracket,
        sort=bracket.str.replace_all(r"\d+", "").str.strip_chars(),
        proper=pl.col("title").str.contains(r"^\p{Lu}"),
        noun=main_nouns(definitions).list.first().fill_null(""),
        years=years(pl.col("title") + " " + first_sentence(pl.col("text"))),
        names=first_sentence(pl.lit(definitions)).str.extract_all(_PROPER_NAME),
        all_names=text.str.extract_all(_PROPER_NAME),
        plain_words=text.str.extract_all(r"\b\p{Ll}+"),
    )


def _synonymous(problem: PreparedProblem, one: pl.Series, other: pl.Series) -> Bools:
    words = pl.concat([one, other]).unique().sort()
    vectors = problem.encoder.encode(words.to_list())
    cosine = paired_dots(vectors, words.search_sorted(one).to_numpy(), vectors, words.search_sorted(other).to_numpy())
    return ((pl.Series(cosine) > settings.SAME_SORT_COSINE) & one.ne("") & other.ne("")).to_numpy()


def _disjoint(one: pl.Series, other: pl.Series) -> Bools:
    """Both lists hold something, and nothing in common."""
    stated = (one.list.len() > 0) & (other.list.len() > 0)
    return (stated & (one.list.set_intersection(other).list.len() == 0)).to_numpy()
