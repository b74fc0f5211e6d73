"""The reduce step: from counts to θ and φ, in a form that a sweep can read quickly.

Counts are a matrix. Its rows, the owners, are the entities and then the unknown entity; its columns are the pairs
of a feature type f and a value v. With Dirichlet priors that both centre on a parent distribution,

    θ[e, f] · φ[e, f, v] = (count[e, (f, v)] + α · parent[(f, v)]) / (count[e] + α),

so one look-up gives both. In the paper the parent is uniform. With tying it is a category of the entity, whose own
parent is a larger category, and so on up to all entities together.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import vstack

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, compiled
from glofin_graph.linking import settings
from glofin_graph.linking.profiles.tying import Tying
from glofin_graph.linking.syntax.features import HEADS, Feature

MAX_FEATURES = 24  # of one phrase; the product of more could underflow


class Parameters(NamedTuple):
    """An owner's probability of a feature is `scale · count + rest · its parent's`; with no parent, `rest · base`."""

    cells: Ints  # a hash table with rows (owner · 2³² + feature, count)
    bloom: Ints  # a Bloom filter of its keys: most look-ups miss, and this much fits in the processor's cache
    scale: Floats
    rest: Floats
    parent: Ints
    base: Floats
    is_head: Bools
    feature_documents: Floats  # of each feature: the other documents that have it
    popularity: Floats  # of each entity: (1 + the other documents that use its commonest head) ^ FREQUENCY_WEIGHT


class Columns(NamedTuple):
    """For each column of the counts: the number of its feature type, and whether that type is a head."""

    types: Ints
    is_head: Bools

    @classmethod
    def of(cls, features: Iterable[Feature]) -> Columns:
        types = pl.Series([kind for kind, _ in features], dtype=pl.String)
        return cls(types.rank("dense").to_numpy(), types.is_in(HEADS).to_numpy())


Estimator = Callable[[Sparse, Columns, Tying], Parameters]


def estimate_paper(counts: Sparse, columns: Columns, tying: Tying) -> Parameters:
    """Maximum likelihood, with just enough prior to leave nothing impossible. Nothing is tied."""
    types, is_head = columns
    values = np.bincount(types)
    base = 1 / (np.count_nonzero(values) * values[types])
    scale = 1 / (counts.sum(axis=1) + settings.PAPER_PRIOR)
    parent = np.full(counts.shape[0], -1, np.int32)
    return Parameters(
        *_table(counts, 0),
        scale,
        settings.PAPER_PRIOR * scale,
        parent,
        base,
        is_head,
        np.zeros(len(base)),
        np.ones(len(scale)),
    )


def estimate_tied(counts: Sparse, columns: Columns, tying: Tying) -> Parameters:
    """`counts` count documents. Each gives up one to the parent, so that no document is evidence for itself."""
    is_head = columns.is_head
    overall = counts[:-1].sum(axis=0) + settings.BASE_PRIOR
    feature_documents = (counts.sum(axis=0) - 1.0).clip(0)
    heads, entity_documents = counts[:, is_head].tocoo(), np.zeros(counts.shape[0])
    np.maximum.at(entity_documents, heads.row, heads.data - 1.0)
    popularity = (1 + entity_documents) ** settings.FREQUENCY_WEIGHT
    owners = vstack([counts, tying.pooling @ counts[:-1]], format="csr")
    scale = 1 / (owners.sum(axis=1) + settings.TIED_PRIOR)
    rest = (settings.TIED_PRIOR + np.diff(owners.indptr)) * scale
    return Parameters(
        *_table(owners, 1),
        scale,
        rest,
        tying.parent,
        overall / overall.sum(),
        is_head,
        feature_documents,
        popularity,
    )


def _table(counts: Sparse, discount: int) -> tuple[Ints, Ints]:
    size = 1 << int(2 * np.count_nonzero(counts.data > discount) + 1).bit_length()
    cells, bloom = np.full((size, 2), -1, np.int64), np.zeros(size, np.uint8)
    _fill(cells, bloom, counts.indptr, counts.indices, counts.data - discount)
    return cells, bloom


@compiled
def _place(key: int, size: int) -> tuple[int, int]:
    """A key's first slot, and its bit in the bloom there."""
    mixed = (key * -0x61C8864680B583EB) >> 29
    return (mixed >> 3) & (size - 1), 1 << (mixed & 7)


@compiled
def _fill(cells: Ints, bloom: Ints, starts: Ints, features: Ints, counts: Ints) -> None:
    for owner in range(len(starts) - 1):
        for at in range(starts[owner], starts[owner + 1]):
            if counts[at] > 0:
                key = (owner << 32) + features[at]
                slot, bit = _place(key, len(cells))
                bloom[slot] |= bit
                while cells[slot, 0] >= 0:
                    slot = (slot + 1) & (len(cells) - 1)
                cells[slot, 0], cells[slot, 1] = key, counts[at]


@compiled
def likelihoods(model: Parameters, features: Ints, owners: Ints, of_heads: Floats, of_others: Floats) -> None:
    """Π θ·φ over a phrase's heads and over its other features, for each owner, relative to the base distribution."""
    cells, bloom, scale, rest, parent = model.cells, model.bloom, model.scale, model.rest, model.parent
    for at in range(len(owners)):
        of_heads[at] = of_others[at] = 1.0
    for feature in features[:MAX_FEATURES]:
        if feature < 0:
            continue  # not met while the profiles were learned
        product, rarity = of_heads if model.is_head[feature] else of_others, 1 / model.base[feature]
        for at in range(len(owners)):
            owner, left, found = np.int64(owners[at]), 1.0, 0.0
            while owner >= 0:
                key = (owner << 32) + feature
                slot, bit = _place(key, len(cells))
                if bloom[slot] & bit:
                    while cells[slot, 0] >= 0 and cells[slot, 0] != key:
                        slot = (slot + 1) & (len(cells) - 1)
                    found += left * scale[owner] * max(cells[slot, 1], 0)
                owner, left = np.int64(parent[owner]), left * rest[owner]
            product[at] *= found * rarity + left
