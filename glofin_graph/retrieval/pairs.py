"""All the pairs of two sides' names that are worth scoring."""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl

from glofin_graph.arrays import Floats, Ints, Sparse, paired_dots, paired_sparse_dots
from glofin_graph.retrieval import settings
from glofin_graph.retrieval.keys import exact_pairs, variant_pairs
from glofin_graph.retrieval.letters import nearest_by_letters, trigram_vectors
from glofin_graph.retrieval.names import Names
from glofin_graph.retrieval.vectors import nearest_by_vector
from glofin_graph.text.vectors import Encoder

EXACT, VARIANT, SIMILAR = "exact", "variant", "similar"


def retrieve(left: Names, right: Names, encoder: Encoder | None, neighbours: int = settings.NEIGHBOURS) -> pl.DataFrame:
    """One row for each pair, sorted.

    left, right: the rows of the two names.
    source: exact, variant or similar. `variation` says how a variant differs.
    letters: the cosine of the names' trigrams.
    meaning: the cosine of their sentence vectors. With no encoder it is null, and no name is found by it.
    similarity: a weighted mean of those two.
    """
    found = [
        exact_pairs(left, right).with_columns(source=pl.lit(EXACT)),
        variant_pairs(left, right).with_columns(source=pl.lit(VARIANT)),
    ]
    # Homonyms would fill each other's few places, so neighbours are sought among distinct forms.
    ours, theirs = (_distinct_forms(side) for side in (left, right))
    letters = trigram_vectors(ours["form"], theirs["form"])
    near = _both_ways(partial(nearest_by_letters, count=neighbours), *letters)
    if encoder:
        vectors = encoder.encode(ours["text"].to_list()), encoder.encode(theirs["text"].to_list())
        near += _both_ways(partial(nearest_by_vector, count=neighbours, least=settings.LEAST_VECTOR_COSINE), *vectors)
    for here, there in near:
        rows = pl.DataFrame({"left": ours["rows"].gather(here), "right": theirs["rows"].gather(there)})
        found.append(rows.explode("left").explode("right").drop_nulls().with_columns(source=pl.lit(SIMILAR)))

    pairs = pl.concat(found, how="diagonal").unique(["left", "right"], keep="first").sort("left", "right")
    here, there = _form_rows(ours)[pairs["left"].to_numpy()], _form_rows(theirs)[pairs["right"].to_numpy()]
    pairs = pairs.with_columns(
        letters=paired_sparse_dots(letters[0], here, letters[1], there),
        meaning=paired_dots(vectors[0], here, vectors[1], there) if encoder else pl.lit(None, pl.Float32),
    )
    mean = settings.VECTOR_SHARE * pl.col("meaning") + (1 - settings.VECTOR_SHARE) * pl.col("letters")
    return pairs.with_columns(similarity=mean.fill_null(pl.col("letters")).clip(0, 1))


def _distinct_forms(names: Names) -> pl.DataFrame:
    """Each normal `form`, the `rows` that have it, and the `text` to encode for them."""
    text = names.bare.fill_null("").str.replace_all("_", " ", literal=True).str.to_lowercase()
    table = pl.DataFrame({"form": names.forms, "text": text}).with_row_index("rows")
    return table.group_by("form").agg("rows", pl.col("text").min()).sort("form")


def _form_rows(forms: pl.DataFrame) -> Ints:
    """For each name, the row of its form."""
    return forms.select("rows").with_row_index().explode("rows").drop_nulls().sort("rows")["index"].to_numpy()


def _both_ways[Rows: (Floats, Sparse)](
    search: Callable[[Rows, Rows], tuple[Ints, Ints, Floats]], left: Rows, right: Rows
) -> list[tuple[Ints, Ints]]:
    lefts, rights = left.shape[0], right.shape[0]
    if not lefts or not rights:
        return []
    both = max(lefts, rights) <= settings.BOTH_WAYS
    found = []
    if both or lefts <= rights:
        here, there, _ = search(left, right)
        found.append((here, there))
    if both or rights < lefts:
        there, here, _ = search(right, left)
        found.append((here, there))
    return [(here.astype(np.uint32), there.astype(np.uint32)) for here, there in found]
