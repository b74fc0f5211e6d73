"""The base of the features that compare a gloss with some text that the KB has about an entity."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints, paired_dots, paired_sparse_dots
from glofin_graph.matching import settings
from glofin_graph.matching.features.feature import Columns, Examples, Feature
from glofin_graph.matching.regression import Prior
from glofin_graph.matching.stem_vectors import StemVectors
from glofin_graph.matching.texts import Texts, bag, stems_beyond


class TextSimilarity(Feature):
    """log likelihood ratio = w · [1, cosine of the sentence vectors, log(1 + the rarity of the shared stems)].

    w is a logistic regression that tells believed matches from as many decoys: the same glosses, paired with other
    entities of the same categories. The ratio is 0 where the KB has no text.
    """

    prior: ClassVar[Prior]

    @abstractmethod
    def texts_of_the_kb(self) -> tuple[Texts, Ints]:
        """The texts, and each pair's row among them, or -1."""

    def fit(self, examples: Examples) -> None:
        text = self.text_of_pair
        if text.max() < 0:
            return
        believed = np.random.default_rng(0).permutation(np.flatnonzero((text >= 0) & (examples.probability > 0.5)))
        believed = believed[: settings.MAX_SIMILARITY_EXAMPLES]
        believed = believed[np.argsort(self.problem.category_set[believed], kind="stable")]
        gloss, own, decoy = self.problem.pairs.gloss[believed], text[believed], np.roll(text[believed], 1)
        usable = own != decoy
        measures = np.vstack([self.measures(gloss[usable], paired[usable]) for paired in (own, decoy)])
        self.learned["weights"] = self.prior.fit(measures, np.repeat([1.0, 0.0], usable.sum()))

    def score(self) -> Columns:
        ratio = np.zeros(len(self.problem.pairs))
        if self.text_of_pair.max() >= 0:
            ratio[self.text_of_pair >= 0] = self._measures_of_pairs @ self.learned.get("weights", self.prior.mean)
        return {self.name: ratio}

    def measures(self, gloss: Ints, text: Ints) -> Floats:
        """Rows × weights, for the given glosses and texts."""
        glosses, said = self.problem.glosses, self._said[0]
        cosine = paired_dots(glosses.vectors, gloss, said.vectors, text)
        shared = paired_sparse_dots(glosses.stems, gloss, said.stems, text)
        return np.column_stack([np.ones(len(gloss)), cosine, np.log1p(shared)])

    def forget_measures(self) -> None:
        """For a feature whose measures depend on what it has learned."""
        vars(self).pop("_measures_of_pairs", None)

    def of_entities(
        self, entities: pl.Series, texts: pl.Series, *, estimator: StemVectors | None = None
    ) -> tuple[Texts, Ints]:
        """`texts_of_the_kb`, where some of the candidate entities have one text each."""
        problem, pairs = self.problem, self.problem.pairs
        text = np.full(pairs.entities.height, -1)
        text[entities.to_numpy()] = np.arange(len(texts))
        stems = bag(stems_beyond(texts, pairs.entities["name"][entities]), problem.vocabulary)
        vectors = estimator.estimate(stems) if estimator else problem.encoder.encode(texts.to_list())
        return Texts(vectors, stems), text[pairs.entity]

    @property
    def text_of_pair(self) -> Ints:
        return self._said[1]

    @cached_property
    def _said(self) -> tuple[Texts, Ints]:
        return self.texts_of_the_kb()

    @cached_property
    def _measures_of_pairs(self) -> Floats:
        text = self.text_of_pair
        return self.measures(self.problem.pairs.gloss[text >= 0], text[text >= 0])
