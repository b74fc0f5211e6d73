"""A problem with all that its features share, and that needs no learning."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints
from glofin_graph.kb.facts import Facts
from glofin_graph.kb.ontology import Ontology
from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.matching import settings
from glofin_graph.matching.category_sets import CategorySets
from glofin_graph.matching.pairs import Pairs
from glofin_graph.matching.problem import Problem
from glofin_graph.matching.stem_vectors import StemVectors, worth_encoding
from glofin_graph.matching.texts import Texts, bag, by_rarity, stems_beyond
from glofin_graph.text.compounds import spell_out
from glofin_graph.text.definitions import definitions
from glofin_graph.text.names import without_qualifier
from glofin_graph.text.vectors import Encoder

# What a title adds to the name, as in 'Davis, California' or 'Help (album)', is evidence like the text.
_WITH_TITLE = pl.col("title") + " " + pl.col("text").str.head(settings.MAX_COMPARED_CHARACTERS)
_NAME_IN_TITLE = without_qualifier(pl.col("title")).str.replace(r", .*", "")


@dataclass(frozen=True, eq=False)
class PreparedProblem:
    """`titles`, `definitions` and `vectors` have a row for each gloss of the pool, then for each that the KB came with.

    spellings: the categories' names that run words together, with those words parted.
    facts: those of the candidate entities, by their rows among the candidates.
    glossed: the candidate entities that have a gloss of their own.
    vocabulary: the stems of the pool's glosses.
    stem_vectors: only in a job so large that some vectors are estimated.
    glosses, own_glosses: the pool's, with stems weighted by rarity, and those of the `glossed` entities.
    """

    kb: KnowledgeBase
    ontology: Ontology
    encoder: Encoder
    pairs: Pairs
    spellings: Mapping[str, str]
    category_sets: CategorySets
    facts: Facts
    glossed: Ints
    titles: pl.Series
    definitions: pl.Series
    vectors: Floats
    vocabulary: pl.Series
    stem_vectors: StemVectors | None
    glosses: Texts
    own_glosses: Texts

    @classmethod
    def of(cls, problem: Problem, encoder: Encoder, spellings: Mapping[str, str] | None = None) -> PreparedProblem:
        """A saved model brings the `spellings` that it was fitted with."""
        pairs = Pairs.of(problem)
        if spellings is None:
            sample = pairs.glosses["text"].gather_every(pairs.glosses.height // settings.MAX_SPELLING_TEXTS + 1)
            spellings = spell_out(problem.kb.categories["name"], sample)
        glossed = np.flatnonzero(pairs.entities["gloss"].str.strip_chars().fill_null("").ne("").to_numpy())
        texts = pl.concat([pairs.glosses["title", "text"], pairs.entities[glossed].select(title="name", text="gloss")])
        defined, count = definitions(texts), pairs.glosses.height
        stemmed = stems_beyond(*texts.select(text=_WITH_TITLE, name=_NAME_IN_TITLE))
        vocabulary = stemmed[:count].explode().drop_nulls().unique().sort()
        stems = bag(stemmed, vocabulary)
        facts = Facts.of(problem.kb, pairs.entities["row"]).renumbered(pairs.entities["row"])
        encoded = np.pad(worth_encoding(pairs), (0, len(glossed)), constant_values=True)
        vectors = encoder.encode(defined.filter(encoded).to_list())
        stem_vectors = None
        if not encoded.all() or facts.named["entity"].n_unique() > settings.MAX_ENCODED_FACT_LISTS:
            true, stem_vectors = vectors, StemVectors.fit(stems[encoded], vectors)
            vectors = stem_vectors.estimate(stems)
            vectors[encoded] = true
        return cls(
            kb=problem.kb,
            ontology=problem.ontology,
            encoder=encoder,
            pairs=pairs,
            spellings=spellings,
            category_sets=CategorySets.of(problem, pairs, encoder, spellings),
            facts=facts,
            glossed=glossed,
            titles=texts["title"],
            definitions=defined,
            vectors=vectors,
            vocabulary=vocabulary,
            stem_vectors=stem_vectors,
            glosses=Texts(vectors[:count], by_rarity(stems[:count])),
            own_glosses=Texts(vectors[count:], stems[count:]),
        )

    @property
    def category_set(self) -> Ints:
        """Of each pair's entity."""
        return self.category_sets.of_entity[self.pairs.entity]

    def with_own_glosses(self) -> tuple[Ints, Ints]:
        """The pairs, then each `glossed` entity with its own gloss: rows of `definitions`, and entities."""
        own = self.pairs.glosses.height + np.arange(len(self.glossed))
        return np.concatenate([self.pairs.gloss, own]), np.concatenate([self.pairs.entity, self.glossed])
