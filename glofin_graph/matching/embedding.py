"""The baseline of sentence vectors: each gloss takes the candidate whose description is nearest to it."""

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints
from glofin_graph.matching.problem import Outcome, Problem, best_of_each
from glofin_graph.records import KnowledgeBase
from glofin_graph.text.vectors import Encoder

_BLOCK = 8192


def match(problem: Problem, encoder: Encoder) -> Outcome:
    """The confidence is the cosine, which ranks the matches but is no probability."""
    cosine = cosines(problem, encoder)
    reason = pl.format("The gloss has cosine {} with the entity's names and categories.", pl.col("cosine").round(2))
    return Outcome(
        chosen=best_of_each(problem.pair_gloss, cosine),
        confidence=cosine.clip(0, 1),
        reasons=pl.DataFrame({"cosine": cosine.astype(np.float64)}).select(pl.concat_list(reason)).to_series(),
        details={"encoder": encoder.name},
    )


def cosines(problem: Problem, encoder: Encoder) -> Floats:
    """For each pair, between the gloss and the entity's description."""
    entities, pair_entity = np.unique(problem.pair_entity, return_inverse=True)
    glosses = encoder.encode(problem.glosses["text"].fill_null("").to_list())
    described = encoder.encode(describe(problem.kb, entities).to_list())
    return paired_dots(glosses, problem.pair_gloss, described, pair_entity)


def describe(kb: KnowledgeBase, entities: Ints) -> pl.Series:
    """'name, aliases (categories)' for the given rows."""
    named = pl.element().replace_strict(kb.categories["id"], kb.categories["name"], return_dtype=pl.String)
    categories = pl.col("categories").list.eval(named).list.sort().list.join(", ").replace("", None)
    names = pl.concat_list("name", "aliases").list.join(", ")
    text = pl.concat_str(names, " (" + categories + ")", ignore_nulls=True)
    return kb.entities[entities].select(text).to_series()


def paired_dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[left_rows[i]] · right[right_rows[i]]` for each i."""
    dots = np.empty(len(left_rows), dtype=np.float32)
    for start in range(0, len(dots), _BLOCK):
        block = slice(start, start + _BLOCK)
        dots[block] = np.einsum("ij,ij->i", left[left_rows[block]], right[right_rows[block]])
    return dots
