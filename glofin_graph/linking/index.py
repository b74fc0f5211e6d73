"""All that linking derives from a KB before it sees a document."""

import zlib
from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints, Sparse, indicator
from glofin_graph.kb.ontology import closure, parents_in
from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.linking import settings
from glofin_graph.linking.candidates.lexicon import Lexicon
from glofin_graph.linking.profiles.tying import Tying, tie
from glofin_graph.text.descriptions import describe
from glofin_graph.text.names import name_key
from glofin_graph.text.words import Vocabulary, count_words


@dataclass(frozen=True, eq=False)
class KbIndex:
    """Entities and categories are known by their rows in the KB."""

    entities: pl.DataFrame  # id, name, description, has_gloss
    category_ids: pl.Series
    membership: Sparse  # entities × categories: those that hold an entity directly
    held: Sparse  # entities × categories: those and all above them
    related: Sparse  # entities × entities: whether a relation joins them, either way
    lexicon: Lexicon
    tying: Tying
    gloss_words: Vocabulary
    prominence: Floats  # of each entity
    lots: Ints  # of each entity: a hash of its description, for draws that owe nothing to ids or to the rows' order
    sample: Ints  # the entities that stand for their categories

    @classmethod
    def of(cls, kb: KnowledgeBase, glosses: pl.Series | None = None) -> KbIndex:
        """`glosses` has each entity's gloss, or null. By default they are the KB's own."""
        glosses = kb.entities["gloss"] if glosses is None else glosses
        descriptions = describe(kb, glosses)
        lots = np.fromiter((zlib.crc32(text.encode()) for text in descriptions), np.uint32)
        ancestors = closure(parents_in(kb))
        held, related = kb.membership @ ancestors, _related(kb)
        return cls(
            kb.entities.select("id", "name", description=descriptions, has_gloss=glosses.is_not_null()),
            kb.categories["id"],
            kb.membership,
            held,
            related,
            Lexicon.of(kb, held, lots),
            tie(held, ancestors),
            count_words(glosses.drop_nulls())[1],
            _prominence(kb, held, related),
            lots,
            _sample(kb.membership, lots),
        )


def _related(kb: KnowledgeBase) -> Sparse:
    a, b = (rows.to_numpy() for rows in kb.relation_ends.filter(pl.col("subject") != pl.col("object")))
    return indicator(np.concatenate([a, b]), np.concatenate([b, a]), (kb.entities.height, kb.entities.height))


def _prominence(kb: KnowledgeBase, held: Sparse, related: Sparse) -> Floats:
    """log(names) + log(related entities + √(entities in a category that is named after it and holds it, or 1))."""
    entity, category = kb.membership.nonzero()
    names = [table.select(name_key(pl.col("name"))).to_series() for table in (kb.entities, kb.categories)]
    heads = (names[0].gather(entity) == names[1].gather(category)).to_numpy()
    below = np.ones(kb.entities.height)
    np.maximum.at(below, entity[heads], held.sum(axis=0)[category[heads]])
    ties = np.diff(related.indptr) + np.sqrt(below)
    prominence: Floats = np.log(ties) + np.log1p(kb.entities["aliases"].list.len().to_numpy())
    return prominence.astype(np.float32)


def _sample(membership: Sparse, lots: Ints) -> Ints:
    entity, category = membership.nonzero()
    members = pl.DataFrame({"entity": entity, "category": category, "lot": lots[entity]})
    drawn = members.filter(pl.col("lot").rank("ordinal").over("category") <= settings.CATEGORY_SAMPLE)
    return drawn["entity"].unique().sort().to_numpy()
