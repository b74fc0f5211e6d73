"""A KB's names, each with the entities that it can refer to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from glofin_graph.arrays import Ints, Sparse
from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.linking import settings
from glofin_graph.linking.candidates.entity_types import entity_types
from glofin_graph.linking.candidates.letter_case import Case, letter_cases
from glofin_graph.retrieval.running_text import NameFinder, exact_key, rows_among
from glofin_graph.text.languages.english.grammar import NAME_PREPOSITIONS
from glofin_graph.text.names import qualifier, without_qualifier
from glofin_graph.text.variants import normal_form


class Candidate(NamedTuple):
    """An entity that a name can refer to, and how the KB writes that name."""

    entity: int
    case: int
    alias: bool
    qualified: bool  # the entity's own name needs a word in brackets to tell it from others
    front: bool  # the name is the front of the entity's own, as a given name is


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The candidates of the finder's key k are the `rows` from `starts[k]` up to `starts[k + 1]`."""

    finder: NameFinder
    starts: Ints
    rows: Ints  # pairs of key and entity × the fields of a Candidate
    proper_keys: pl.DataFrame  # each rare `word`, sorted, with the `keys` of the longer proper names that hold it
    names: pl.Series  # of each entity
    category_nouns: pl.Series  # of each entity: the last words of its categories' names, with spaces between
    types: Ints  # of each entity
    uses_capitals: bool

    @classmethod
    def of(cls, kb: KnowledgeBase, held: Sparse, lots: Ints) -> Lexicon:
        """`held` is entities × categories, with all the categories above an entity.

        A key's candidates are in the order of their `lots`, so that no draw depends on ids.
        """
        finder = NameFinder.of(kb.names["name"])
        pairs = _pairs(kb, finder)
        pairs = pairs.sort("row", pl.lit(lots[pairs["entity"].to_numpy()]), "entity")
        key = pl.col("key")
        proper_keys = (
            pairs.filter(pl.col("capitalised"), pl.col("case") <= Case.PROPER, key.str.contains(" ", literal=True))
            .select("row", word=key.str.split(" "))
            .explode("word")
            .group_by("word")
            .agg(keys=pl.col("row").unique().sort())
            .filter(pl.col("keys").list.len() <= settings.RARE_WORD_NAMES**2)
        )
        nouns = normal_form(kb.categories.select(without_qualifier(pl.col("name"))).to_series()).str.extract(r"(\S*)$")
        noun = pl.element().replace_strict(kb.categories["id"], nouns, return_dtype=pl.String)
        return cls(
            finder,
            np.searchsorted(pairs["row"].to_numpy(), np.arange(finder.keys.height + 1)),
            pairs.select(pl.col(Candidate._fields).cast(pl.Int32)).to_numpy(order="c"),
            proper_keys.sort("word").rechunk(),
            kb.entities["name"],
            kb.entities["categories"].list.eval(noun).list.join(" "),
            entity_types(nouns, held),
            bool(pairs["capitalised"].any()),
        )


def _pairs(kb: KnowledgeBase, finder: NameFinder) -> pl.DataFrame:
    """A row for each key and entity."""
    name, key = without_qualifier(pl.col("name")), pl.col("key")
    own = kb.entities.select(
        own_key=exact_key(name),
        short_key=exact_key(name.str.replace(r", .*", "")),  # "Tulsa" is no mere alias of "Tulsa, Oklahoma"
        qualified=qualifier(pl.col("name")).is_not_null(),
    )
    names = kb.names.with_columns(name, row=finder.key_of_name, key=finder.keys["key"].gather(finder.key_of_name))
    return (
        names.hstack(own[names["entity"]])
        .with_columns(
            case=letter_cases(names["name"], names["entity"].to_numpy(), kb.membership),
            capitalised=pl.col("name").str.contains(r"^\P{L}*\p{Lu}"),
            alias=pl.col("alias") & (key != pl.col("short_key")),
            front=pl.col("own_key").str.starts_with(key + " "),
        )
        .group_by("row", "entity")
        .agg(key.first(), pl.col("case").min(), pl.col("capitalised", "alias", "qualified", "front").all())
    )


class LookUp:
    """The part of a lexicon that one shard needs, by the text of its keys, as Python objects."""

    def __init__(self, lexicon: Lexicon, words: pl.Series) -> None:
        """`words` are those that a shortened name may hold."""
        self.lexicon = lexicon
        self._rows: dict[str, int] = {}
        self._candidates: dict[str, list[Candidate]] = {}
        table = lexicon.proper_keys
        held = table[rows_among(table["word"], words.unique()).drop_nulls()].explode("keys").drop_nulls()
        self._keys_by_word = dict(held.with_columns(keys=self.keys_at(held["keys"])).group_by("word").all().rows())

    def keys_at(self, rows: pl.Series) -> pl.Series:
        """The keys in these rows of the finder's. From now on they can be looked up."""
        keys = self.lexicon.finder.keys["key"].gather(rows)
        self._rows.update(zip(keys.to_list(), rows.to_list(), strict=True))
        return keys

    def candidates(self, key: str) -> list[Candidate]:
        if key not in self._candidates:
            start, end = self.lexicon.starts[self._rows[key] : self._rows[key] + 2]
            self._candidates[key] = list(map(Candidate._make, self.lexicon.rows[start:end].tolist()))
        return self._candidates[key]

    def keys_sharing(self, words: Sequence[str]) -> list[str]:
        """The longer proper names that hold one of the rare ones among these words."""
        return list(dict.fromkeys(key for word in words for key in self._keys_by_word.get(word, ())))


def shortens(short: Sequence[str], long: Sequence[str]) -> bool:
    """Whether some words of a name are left out, and the rest kept in order."""
    remaining = iter(long)
    return len(short) < len(long) and all(word in remaining for word in short)


def follows_of(words: Sequence[str], name: Sequence[str]) -> bool:
    """As "York" does in "Duke of York"."""
    return ("", *name)[name.index(words[0])] in NAME_PREPOSITIONS
