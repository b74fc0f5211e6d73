"""What speaks for and against a pair whose title is not exactly a name of its entity."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints, Sparse
from glofin_graph.kb.facts import Facts
from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.matching import settings
from glofin_graph.matching.candidates.untitled import MENTIONED
from glofin_graph.matching.regression import Prior
from glofin_graph.matching.texts import bag
from glofin_graph.parallel import each_text
from glofin_graph.retrieval import SIMILAR
from glofin_graph.retrieval.keys import SWAPPED
from glofin_graph.text.definitions import definitions
from glofin_graph.text.differences import content_words, differences, roots
from glofin_graph.text.names import fold, qualifier, without_qualifier
from glofin_graph.text.stems import each_word
from glofin_graph.text.variants import abbreviated, normal_form

_SHORTER_FORMS = ["suffix", "honorific", "middle initial", "middle name", "given names", "bracket"]
_NO_RIVAL = 0.5  # stands in for the similarity of a rival where there is none
_MAX_MARGIN = 0.2
_PROPER = r"^\p{Lu}.* \p{Lu}"
_OPENING = 300  # characters of a gloss that may explain a word
_column = pl.col
_PLACE = fold(_column("name").str.extract(", (.*)"))  # of a name such as 'Lubbock, Texas'

# How often each sort of pair is right differs by KB and pool, so it is learned. These are the prior log odds.
_SORTS = {
    "similar": (_column("source") == SIMILAR, -1.5),
    "mentioned": (_column("source") == MENTIONED, 4),
    "spelling": (_column("variation") == "spelling", 2.5),
    "order": (_column("variation") == "order", 2),
    "swapped": (_column("variation") == SWAPPED, -1),
    "shortened": (_column("variation").is_in(_SHORTER_FORMS), 1.5),
    "article": (_column("variation") == "article", 1),
    "acronym": (_column("variation") == "acronym", 1.5),
    "place": (_column("variation") == "place", 1),
    "initial": (_column("variation") == "given name", -0.5),
    "related": (_column("variation") == "related", -2.5),
}
# The other weights are fixed. Rare names are free more often than common ones, and decoys would mistake that for truth.
_OF_ANY_PAIR = {
    "qualified": (qualifier(_column("title")).is_not_null(), -1),
    "place_unsaid": (~fold(pl.when(variation="place").then("text")).str.contains(_PLACE, literal=True), -3),
    "alias": (_column("alias") | _column("title_alias"), -0.7),
}
_OF_THE_SIMILARITY = {
    "similarity": (_column("similarity") - 0.85, 7),
    "entity_margin": (_column("entity_margin"), 9),
    "gloss_margin": (_column("gloss_margin"), 8),
    "synonym": (((_column("meaning") - 0.75) / 0.1).clip(0, 1) * (_column("letters") < 0.3), 5),
}
_OF_THE_DIFFERING_WORDS = {
    "contrast": (_column("contrast"), -6),
    "numbered": (_column("numbered"), -2),
    "kin": (_column("kin"), 0.5),
    "name_explained": (_column("name_explained"), 0.5),
    "title_explained": (_column("title_explained"), 1.5),
    "name_unexplained": (_column("name_unexplained"), -2),
    "title_unexplained": (_column("title_unexplained"), -2),
    "title_adds": (_column("title_unexplained") > 0, -0.7),
    "proper_name": (_column("proper") & (_column("name_unexplained") + _column("title_unexplained") > 0), -2),
    "other_head": (_column("other_head"), -1),
    "defined_by_the_name": (_column("defined_by_the_name"), -1.5),
    "categories_named": (_column("categories_named") - 0.5, 1),
    "facts_named": (_column("facts_named") - 0.5, 1.5),
    "title_is_a_neighbour": (_column("title_is_a_neighbour"), -2.5),
}
_OF_MENTIONS = {
    "lateness": ((_column("start") / 10).log1p(), -1.5),
    "mentions": (_column("mentions").clip(1).log(), 1),
    "nested": (_column("nested"), -3),
    "looseness": (1 - _column("similarity"), -6),
}


@dataclass(frozen=True, eq=False)
class NameEvidence:
    """`sorts` is pairs × sorts, and `fixed` the rest of each pair's log odds.

    Pair `pair[i]` has difference `difference[i]`: a word, or a swap of two.
    """

    sorts: Floats
    fixed: Floats
    prior: Prior
    pair: Ints
    difference: Ints


def with_margins(pairs: pl.DataFrame) -> pl.DataFrame:
    """Add by how much each pair's similarity leads its rivals' at either end, and drop the similar names far behind."""
    similarity = pairs["similarity"].cast(pl.Float64).to_numpy()

    def margin(end: Ints) -> Floats:
        best, rest = np.full((2, end.max(initial=0) + 1), -np.inf)
        np.maximum.at(best, end, similarity)
        behind = similarity < best[end]
        np.maximum.at(rest, end[behind], similarity[behind])
        rest[np.isinf(rest)] = _NO_RIVAL
        tied = np.bincount(end, ~behind)[end] > 1
        lead: Floats = similarity - np.where(behind | tied, best[end], rest[end])
        return lead.clip(-_MAX_MARGIN, _MAX_MARGIN)

    pairs = pairs.with_columns(**{f"{end}_margin": margin(pairs[end].to_numpy()) for end in ("entity", "gloss")})
    return pairs.filter((_column("source") != SIMILAR) | (_weighted(_OF_THE_SIMILARITY) > settings.LEAST_NAME_SCORE))


def name_evidence(kb: KnowledgeBase, pairs: pl.DataFrame) -> NameEvidence:
    """`pairs` come with their margins, their normal forms and their gloss's `text`."""
    pairs = pairs.with_row_index("pair")
    similar = pairs.filter(source=SIMILAR)
    differing = differences(similar["name_form"], similar["title_form"])
    differing = differing.with_columns(similar["pair"], defined_by_the_name=_defined_by_the_name(similar))
    differing = differing.hstack(similar.select(proper=without_qualifier(_column("title")).str.contains(_PROPER)))
    table = pairs.select(pl.exclude("left", "right")).join(
        differing.with_columns(**_explained_words(kb, similar, differing)), on="pair", how="left", maintain_order="left"
    )
    of_the_source = (
        pl.when(source=SIMILAR)
        .then(_weighted(_OF_THE_SIMILARITY | _OF_THE_DIFFERING_WORDS))
        .when(source=MENTIONED)
        .then(_weighted(_OF_MENTIONS))
        .otherwise(0)
    )
    fixed = table.select(_weighted(_OF_ANY_PAIR) + of_the_source).to_series().to_numpy()
    sorts = table.select(**{name: applies.fill_null(False).cast(pl.Float64) for name, (applies, _) in _SORTS.items()})
    prior = Prior.of(*((mean, settings.TRUST_SPREAD) for _, mean in _SORTS.values()))
    return NameEvidence(sorts.to_numpy(), fixed, prior, *_recurring(differing))


def _weighted(columns: Mapping[str, tuple[pl.Expr, float]]) -> pl.Expr:
    """A column with no value adds nothing."""
    return pl.sum_horizontal(value.cast(pl.Float64).fill_nan(None) * weight for value, weight in columns.values())


def _defined_by_the_name(pairs: pl.DataFrame) -> pl.Series:
    """Nothing is defined by its own name: 'a spinal artery that …' defines something other than the spinal artery."""
    glosses = pairs.select("gloss", "title", "text").unique(["gloss", "title"])
    said = glosses.select("gloss", "title", said=each_text(definitions(glosses), fold))
    pairs = pairs.join(said, on=["gloss", "title"], how="left", maintain_order="left")
    return pairs.select(_column("said").str.contains(fold(_column("name")), literal=True)).to_series()


def _explained_words(kb: KnowledgeBase, pairs: pl.DataFrame, differing: pl.DataFrame) -> dict[str, Floats]:
    """Whether the gloss has the words that only the name has, and the KB those that only the title has.

    Words count by their rarity among the names, from 0 to 1.
    """
    entities, glosses = pairs["entity"].unique().sort(), pairs.unique("gloss").sort("gloss")
    entity, gloss = entities.search_sorted(pairs["entity"]), glosses["gloss"].search_sorted(pairs["gloss"])
    said = _said_of(kb, entities)
    lists = {name: content_words(abbreviated(normal_form(said[name]))) for name in said.columns}
    lists["text"] = content_words(abbreviated(normal_form(glosses["text"].str.head(_OPENING))))
    lists |= {"name": content_words(pairs["name_form"]), "title": content_words(pairs["title_form"])}
    lists["head"] = pairs["title_form"].str.replace(" of .*", "").str.extract_all(r"\p{L}{3,}").list.tail(1)
    lists |= {"only_name": differing["left"], "only_title": differing["right"]}
    lists = {name: each_word(words, roots).list.unique() for name, words in lists.items()}
    used = pl.concat([words.explode() for name, words in lists.items() if name != "text"])
    vocabulary = used.drop_nulls().unique().sort()
    bags = {name: bag(words, vocabulary) for name, words in lists.items()}
    total = 2 * pairs.height + settings.IMAGINED_NAMES
    rarity = np.log(total / (1 + bags["name"].sum(axis=0) + bags["title"].sum(axis=0))) / np.log(total)

    def mass(words: Sparse, among: Sparse | None = None) -> Floats:
        held: Floats = (words if among is None else words.multiply(among > 0)) @ rarity
        return held

    text, title = bags["text"][gloss.to_numpy()], bags["title"]
    names, categories, facts = (bags[name][entity.to_numpy()] for name in ("names", "categories", "facts"))
    in_gloss, in_kb = mass(bags["only_name"], text), mass(bags["only_title"], names + categories + facts)
    with np.errstate(invalid="ignore"):  # an entity with no categories or facts gets no value
        return {
            "name_explained": in_gloss,
            "title_explained": in_kb,
            "name_unexplained": (mass(bags["only_name"]) - in_gloss).round(6),
            "title_unexplained": (mass(bags["only_title"]) - in_kb).round(6),
            "other_head": (mass(bags["head"], bags["name"] + names + categories) == 0) * 1.0,
            "categories_named": mass(categories, text + title) / mass(categories),
            "facts_named": mass(facts, text + title) / mass(facts),
            "title_is_a_neighbour": np.isclose(mass(title, facts), mass(title)) * 1.0
            + (np.isclose(mass(title, categories), mass(title)) & np.isclose(mass(categories), mass(title))),
        }


def _said_of(kb: KnowledgeBase, entities: pl.Series) -> pl.DataFrame:
    """For each of these rows, its `names` with its description, its `categories`, and its own `facts`, as texts."""
    facts = Facts.of(kb, entities)
    named = facts.named.filter(inverse=False).group_by("entity").agg(facts=_column("value").str.join(" "))
    table = kb.entities[entities].with_columns(entity=entities)
    for more in named, facts.descriptions:
        table = table.join(more, on="entity", how="left", maintain_order="left")
    names = pl.concat_list("name", "aliases", "description", "gloss").list.join(" ").str.head(_OPENING)
    return table.select(names=names, categories=kb.category_names(), facts="facts")


def _recurring(differing: pl.DataFrame) -> tuple[Ints, Ints]:
    """The differences that several pairs have: all that differs, each word that one side adds, and each swap.

    A proper name has only the first, for that 'James' is often added says nothing of Michael.
    """
    left, right, common = _column("left"), _column("right"), differing.filter(proper=False)
    keyed = pl.concat(
        [
            differing.select("pair", key="=" + left.list.join(" ") + "|" + right.list.join(" ")),
            common.explode("left").select("pair", key=left + "|"),
            common.explode("right").select("pair", key="|" + right),
            common.explode("left").explode("right").select("pair", key=left + "|" + right),
        ]
    )
    keyed = keyed.drop_nulls().filter(pl.len().over("key") > 1)
    return keyed["pair"].to_numpy().astype(np.int64), (keyed["key"].rank("dense") - 1).to_numpy().astype(np.int64)
