"""How sure the shared glosses make it that one category lies inside another."""

import numpy as np
import polars as pl
from scipy.special import betainc

from glofin_graph.alignment.implication import DIRECTIONS, Ontologies, grounds, is_root
from glofin_graph.arrays import Sparse

INSIDE_SHARE = 0.8
"""The share of a category's glosses that another must hold. The rest is the allowance for matching errors."""
SCEPTICAL_SHARE = 0.25
RELATED_SHARE = 0.25
MIN_RELATED = 3


def weigh(counts: pl.DataFrame, ontologies: Ontologies) -> pl.DataFrame:
    """Add to each pair `left_inside`, `right_inside` and `related`, as probabilities.

    The share of A that lies in B has a Beta posterior. Each gloss counts as much as its two matches are sure, and
    the prior as one gloss. A new inclusion starts from a sceptical prior, and must also be unlikely by chance, given
    B's size. One that follows from another, or that reaches a root, starts from what the rest of A's parent does.
    """
    left, right = pl.col("left_row"), pl.col("right_row")
    totals = counts.filter(left.is_null() & right.is_null())
    pairs = counts.filter(left.is_not_null() & right.is_not_null())
    for side, row, across in ("left", left, right), ("right", right, left):
        sizes = counts.filter(row.is_not_null() & across.is_null()).select(
            row,
            pl.col("shared").alias(f"{side}_glosses"),
            pl.col("weight").alias(f"{side}_weight"),
            (pl.col("weight") / max(float(totals["weight"].sum()), 1e-9)).alias(f"{side}_base"),
        )
        pairs = pairs.join(sizes, on=f"{side}_row", maintain_order="left")
    related, inside = np.zeros(pairs.height), pairs["weight"].to_numpy()
    for side, other in DIRECTIONS:
        base = np.minimum(pairs[f"{other}_base"].to_numpy(), 1)
        outside = np.maximum(pairs[f"{side}_weight"].to_numpy() - inside, 0)
        posterior = inside + SCEPTICAL_SHARE, outside + 1 - SCEPTICAL_SHARE
        doubt = np.minimum(betainc(*posterior, INSIDE_SHARE) + base**inside, 1)
        # To be related, the overlap must be well beyond what the size of the other category explains.
        related = np.maximum(related, 1 - betainc(*posterior, base + RELATED_SHARE * (1 - base)))

        expected = np.clip(_among_siblings(pairs, side, other, ontologies[side].parents).to_numpy(), 0.01, 0.99)
        informed = betainc(inside + expected, outside + 1 - expected, INSIDE_SHARE)
        from_above = grounds(pairs, doubt < 0.5, side, other, ontologies) > (doubt < 0.5)
        follows = from_above | is_root(pairs, other, ontologies)
        doubt[follows] = np.minimum(doubt, informed)[follows]
        pairs = pairs.with_columns(
            pl.Series(f"{side}_doubt", doubt),
            pl.Series(f"{side}_inside", 1 - doubt),
            (pl.col("shared") / pl.col(f"{side}_glosses")).alias(f"share_of_{side}"),
        )
    return pairs.with_columns(related=pl.Series(related) * (pl.col("shared") >= MIN_RELATED))


def _among_siblings(pairs: pl.DataFrame, side: str, other: str, parents: Sparse) -> pl.Series:
    row, across, size = f"{side}_row", f"{other}_row", f"{side}_weight"
    child, parent = parents.nonzero()
    edges = pl.DataFrame({row: child, "parent": parent}).cast(pl.UInt32)
    above = pairs.select(across, parent=row, inside="weight", size=size)
    share = (pl.col("inside") - pl.col("weight") + pl.col(f"{other}_base")) / (pl.col("size") - pl.col(size) + 1)
    best = pairs.join(edges, on=row).join(above, on=["parent", across]).group_by(row, across).agg(share=share.max())
    found = pairs.join(best, on=[row, across], how="left", maintain_order="left")
    return found["share"].fill_null(found[f"{other}_base"])
