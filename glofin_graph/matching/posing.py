"""From a KB and a pool to the problem that a method is given."""

from collections.abc import Callable

import polars as pl

from glofin_graph.kb.ontology import Ontology
from glofin_graph.kb.records import KnowledgeBase, rows_of
from glofin_graph.matching.candidates import find_candidates, shortlist
from glofin_graph.matching.options import MatchOptions
from glofin_graph.matching.paper.candidates import exact_candidates
from glofin_graph.matching.problem import Problem
from glofin_graph.text.heads import with_heads
from glofin_graph.text.vectors import Encoder


def pose(
    kb: KnowledgeBase,
    glosses: pl.DataFrame,
    options: MatchOptions,
    verdicts: pl.DataFrame | None = None,
    read_texts: Callable[[pl.Series], pl.Series] | None = None,
    pool_size: int = 0,
) -> Problem:
    """`verdicts` are the curators': the ids of `gloss` and `entity`, and `verdict`.

    `glosses` may lack the texts of those that have a title, if `read_texts` gives them for a column of ids. They may
    be only those of a pool of `pool_size` that could have a candidate.
    """
    texts = glosses["text"].clone()

    def texts_of(rows: pl.Series) -> pl.Series:
        if read_texts and len(missing := rows.filter(texts[rows].is_null()).unique().sort()):
            texts.scatter(missing, read_texts(glosses["id"][missing]))
        return texts[rows]

    glosses = with_heads(glosses.with_columns(untitled=pl.col("title").is_null()), kb.names["name"])
    by_default, encoder = options.method == "joint", Encoder(options.encoder)
    if by_default:
        pairs = find_candidates(kb, glosses, texts_of, encoder, max(pool_size, glosses.height))
    else:
        pairs = exact_candidates(kb, glosses["title"])
    if verdicts is not None:
        rows = {
            "gloss": rows_of(verdicts["gloss"], glosses["id"]),
            "entity": rows_of(verdicts["entity"], kb.entities["id"]),
        }
        pairs = pairs.join(verdicts.select("verdict", **rows).drop_nulls(), ["gloss", "entity"], "full", coalesce=True)
    texts_of(pairs["gloss"])
    sampling = {"seed_fraction": options.seed_fraction, "random_seed": options.random_seed}
    problem = Problem.of(kb, Ontology.of(kb), glosses.with_columns(text=texts), pairs, **sampling)
    return shortlist(problem, encoder) if by_default else problem
