"""The reduce step: from counts to θ and φ, in a form that a sweep can read quickly.

Counts are a matrix. Its rows, the owners, are the entities and then the unknown entity; its columns are the pairs
of a feature type f and a value v. With Dirichlet priors that both centre on a parent distribution,

    θ[e, f] · φ[e, f, v] = (count[e, (f, v)] + α · parent[(f, v)]) / (count[e] + α),

so one look-up gives both. In the paper the parent is uniform. With tying it is a category of the entity, whose own
parent is a larger category, and so on up to all entities together.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from glofin_graph.arrays import Bools, Floats, Ints, Sparse, compiled

PAPER_PRIOR = 1.0
TIED_PRIOR = 100.0
BASE_PRIOR = 0.1
MAX_FEATURES = 24  # of one phrase; the product of more could underflow
WIDENING = 20  # a parent holds at least this many times as many entities as its child


class Parameters(NamedTuple):
    """An owner's probability of a feature is `scale · count + rest · its parent's`; with no parent, `rest · base`."""

    cells: Ints  # a hash table with rows (owner · 2³² + feature, count)
    sieve: Ints  # a bit for each of its keys: most look-ups miss, and this much fits in the processor's cache
    scale: Floats
    rest: Floats
    parent: Ints
    base: Floats
    is_head: Bools
    spread: Floats  # of each feature: the other documents that have it
    mentions: Floats  # of each entity: the other documents that use its commonest head


class Tying(NamedTuple):
    """`pooling` adds the entities' counts up into those of the categories that serve as parents, which follow them."""

    parent: Ints
    pooling: Sparse


def tie(membership: Sparse, ancestors: Sparse) -> Tying:
    """Give each entity and category the smallest category above it that is much larger, if there is one."""
    held = membership @ ancestors
    sizes = held.sum(axis=0)
    entities = held.shape[0]

    def nearest(above: Sparse, own: Ints) -> Ints:
        child, category = above.nonzero()
        wide = (sizes[category] >= np.minimum(WIDENING * own[child], entities)) & (sizes[category] < entities)
        order = np.lexsort((sizes[category[wide]], child[wide]))
        children, first = np.unique(child[wide][order], return_index=True)
        chosen = np.full(len(own), -1)
        chosen[children] = category[wide][order][first]
        return chosen

    chosen = np.concatenate([nearest(held, np.ones(entities, np.int64)), [-1], nearest(ancestors, sizes.clip(1))])
    used = np.unique(chosen[chosen >= 0])
    parent = np.where(chosen >= 0, entities + 1 + np.searchsorted(used, chosen), -1)
    kept = np.concatenate([np.arange(entities + 1), entities + 1 + used])
    return Tying(parent[kept].astype(np.int32), held[:, used].T.tocsr().astype(np.int64))


def estimate_paper(counts: Sparse, types: Ints, is_head: Bools) -> Parameters:
    """Maximum likelihood, with just enough prior to leave nothing impossible. `types` numbers each column's type."""
    values = np.bincount(types)
    base = 1 / (np.count_nonzero(values) * values[types])
    scale = 1 / (counts.sum(axis=1) + PAPER_PRIOR)
    parent = np.full(counts.shape[0], -1, np.int32)
    return Parameters(
        *_table(counts, 0), scale, PAPER_PRIOR * scale, parent, base, is_head, np.zeros(len(base)), np.zeros(len(scale))
    )


def estimate_tied(counts: Sparse, tying: Tying, is_head: Bools) -> Parameters:
    """`counts` count documents. Each gives up one to the parent, so that no document is evidence for itself."""
    overall = counts[:-1].sum(axis=0) + BASE_PRIOR
    spread = (counts.sum(axis=0) - 1.0).clip(0)
    heads, mentions = counts[:, is_head].tocoo(), np.zeros(counts.shape[0])
    np.maximum.at(mentions, heads.row, heads.data - 1.0)
    owners = vstack([counts, tying.pooling @ counts[:-1]], format="csr")
    scale = 1 / (owners.sum(axis=1) + TIED_PRIOR)
    rest = (TIED_PRIOR + np.diff(owners.indptr)) * scale
    return Parameters(*_table(owners, 1), scale, rest, tying.parent, overall / overall.sum(), is_head, spread, mentions)


def _table(counts: Sparse, discount: int) -> tuple[Ints, Ints]:
    size = 1 << int(2 * np.count_nonzero(counts.data > discount) + 1).bit_length()
    cells, sieve = np.full((size, 2), -1, np.int64), np.zeros(size, np.uint8)
    _fill(cells, sieve, counts.indptr, counts.indices, counts.data - discount)
    return cells, sieve


@compiled
def _place(key: int, size: int) -> tuple[int, int]:
    """A key's first slot, and its bit in the sieve there."""
    mixed = (key * -0x61C8864680B583EB) >> 29
    return (mixed >> 3) & (size - 1), 1 << (mixed & 7)


@compiled
def _fill(cells: Ints, sieve: Ints, starts: Ints, features: Ints, counts: Ints) -> None:
    for owner in range(len(starts) - 1):
        for at in range(starts[owner], starts[owner + 1]):
            if counts[at] > 0:
                key = (owner << 32) + features[at]
                slot, bit = _place(key, len(cells))
                sieve[slot] |= bit
                while cells[slot, 0] >= 0:
                    slot = (slot + 1) & (len(cells) - 1)
                cells[slot, 0], cells[slot, 1] = key, counts[at]


@compiled
def likelihoods(model: Parameters, features: Ints, owners: Ints, of_heads: Floats, of_others: Floats) -> None:
    """Π θ·φ over a phrase's heads and over its other features, for each owner, relative to the base distribution."""
    cells, sieve, scale, rest, parent = model.cells, model.sieve, model.scale, model.rest, model.parent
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
                if sieve[slot] & bit:
                    while cells[slot, 0] >= 0 and cells[slot, 0] != key:
                        slot = (slot + 1) & (len(cells) - 1)
                    found += left * scale[owner] * max(cells[slot, 1], 0)
                owner, left = np.int64(parent[owner]), left * rest[owner]
            product[at] *= found * rarity + left
