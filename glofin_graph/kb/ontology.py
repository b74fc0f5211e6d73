"""A KB's subset and mutex constraints: inferred where it gives none, closed, pruned and checked.

Mutex stays implicit where it is inherited: two categories exclude each other when any of their ancestors do.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import pairwise

import numpy as np
from scipy.sparse import csgraph, triu

from glofin_graph.arrays import Bools, Ints, Sparse, indicator
from glofin_graph.errors import GlofinError
from glofin_graph.kb.records import KnowledgeBase

MIN_MEMBERS = 20  # fewer members can all lie inside, or all outside, another category by chance
SUBSET_SHARE = 0.98
MAX_INFERRED_MUTEX_CATEGORIES = 500  # the largest; their subcategories inherit
MAX_ANCESTORS = 200_000_000  # a gigabyte; 2.6 million taxa, 25 levels deep, have a third of it
_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Ontology:
    """The matrices are boolean, categories × categories.

    `ancestors` is the `closure` of `parents`: each category with all that lie above it. `mutex` is symmetric.
    """

    parents: Sparse
    ancestors: Sparse
    mutex: Sparse
    subset_inferred: bool = False
    mutex_inferred: bool = False

    @classmethod
    def of(cls, kb: KnowledgeBase) -> Ontology:
        """The KB's constraints. A kind that it does not give at all is inferred from co-occurrence (paper 4.1)."""
        parents = parents_in(kb)
        ancestors = closure(parents)
        _check_ancestors(np.diff(ancestors.indptr)[kb.membership.indices].sum())
        if kb.mutex.height:
            a, b = (kb.category_rows(kb.mutex[side]).to_numpy() for side in "ab")
            mutex = _symmetric(a, b, parents.shape[0])
        else:
            mutex = cls(parents, ancestors, infer_mutex(kb.membership, ancestors)).pruned_mutex
        return cls(parents, ancestors, mutex, subset_inferred=not kb.parents.nnz, mutex_inferred=not kb.mutex.height)

    @property
    def size(self) -> int:
        return int(self.parents.shape[0])

    @cached_property
    def depth(self) -> Ints:
        """The number of categories above each one."""
        return np.diff(self.ancestors.indptr) - 1

    @cached_property
    def cycles(self) -> list[list[int]]:
        """Groups of categories that are each other's subsets. They are treated as equivalent."""
        _, group = csgraph.connected_components(self.parents, connection="strong")
        cycles = defaultdict(list)
        for category in np.flatnonzero((np.bincount(group)[group] > 1) | self.parents.diagonal()).tolist():
            cycles[group[category]].append(category)
        return list(cycles.values())

    @cached_property
    def pruned_mutex(self) -> Sparse:
        """The mutex pairs that no other pair implies (paper 3.5)."""
        a, b = pairs(self.mutex)
        # On a cycle two pairs imply each other, so each category stands in for its whole cycle.
        leader = np.arange(self.size)
        for cycle in self.cycles:
            leader[cycle] = cycle[0]
        mutex = _symmetric(leader[a], leader[b], self.size)
        a, b = pairs(mutex)
        counted = mutex.astype(np.int32)
        kept = np.zeros(len(a), dtype=bool)
        for block in _blocks(len(a)):
            reasons = (self.ancestors[a[block]] @ counted).multiply(self.ancestors[b[block]])
            mirrored = self.ancestors[a[block], b[block]] | self.ancestors[b[block], a[block]]
            # Where one side lies under the other, the pair can be met from both ends; such pairs are kept.
            kept[block] = (reasons.sum(axis=1) == 1) | mirrored
        return _symmetric(a[kept], b[kept], self.size)

    @cached_property
    def unsatisfiable(self) -> Bools:
        """Categories that lie under both sides of a mutex pair, and so can hold nothing."""
        return self.contradictory(self.ancestors)

    def contradictory(self, labels: Sparse) -> Bools:
        """Which rows of an upward-closed label matrix hold both sides of a mutex pair."""
        return self.clash(labels, labels)

    def clash(self, labels: Sparse, others: Sparse) -> Bools:
        """Row by row, whether two upward-closed label sets exclude each other."""
        found = np.zeros(labels.shape[0], dtype=bool)
        for block in _blocks(len(found)):
            found[block] = (labels[block] @ self.pruned_mutex).multiply(others[block]).sum(axis=1) > 0
        return found

    @cached_property
    def diameter(self) -> int:
        """The longest shortest path in any part of the graph of subset edges and pruned mutex pairs."""
        graph = (self.parents + self.parents.T + self.pruned_mutex).astype(np.float64)
        _, parts = csgraph.connected_components(graph, directed=False)
        # No category is further from the rest than `bound`; most need no search of their own to be ruled out.
        bound = np.bincount(parts)[parts] - 1.0
        floor = np.zeros(self.size)
        longest, central = 0, False
        while (open_ := np.flatnonzero(bound > longest)).size:
            # A search from the centre tightens most bounds, even where the centre itself is ruled out.
            near = np.flatnonzero(parts == parts[open_[0]])
            start = near[np.argmin(floor[near])] if central else open_[np.argmax(bound[open_])]
            distance = csgraph.dijkstra(graph, indices=start, unweighted=True)
            reached = np.isfinite(distance)
            furthest = int(distance[reached].max())
            longest, central = max(longest, furthest), not central
            bound = np.minimum(bound, furthest + distance)
            floor[reached] = np.maximum(floor, np.maximum(distance, furthest - distance))[reached]
            floor[start] = np.inf
        return longest


def parents_in(kb: KnowledgeBase) -> Sparse:
    """The declared hierarchy, or the inferred one if the KB declares none."""
    return kb.parents if kb.parents.nnz else infer_parents(kb.membership)


def pairs(symmetric: Sparse) -> tuple[Ints, Ints]:
    """Each pair of a symmetric matrix once."""
    upper = triu(symmetric, format="coo")
    return upper.row, upper.col


def closure(parents: Sparse) -> Sparse:
    """The reflexive, transitive closure of child → parent edges, which may hold cycles."""
    size = parents.shape[0]
    count, group = csgraph.connected_components(parents, connection="strong")
    child, parent = (group[end] for end in parents.nonzero())
    between = indicator(child[child != parent], parent[child != parent], (count, count))
    ups = dict(enumerate(_rows(between)))
    members = _rows(indicator(group, np.arange(size), (count, size)))
    above: dict[int, Ints] = {}
    total = 0
    for own in TopologicalSorter(ups).static_order():
        reached = np.concatenate([np.array(members[own], np.int32), *(above[up] for up in ups[own])])
        above[own] = np.unique(reached) if len(ups[own]) > 1 else reached
        total += len(members[own]) * len(above[own])
        _check_ancestors(total)
    rows = [above[own] for own in group.tolist()]
    children = np.repeat(np.arange(size, dtype=np.int32), np.fromiter(map(len, rows), dtype=np.int64))
    return indicator(children, np.concatenate([children[:0], *rows]), (size, size))


def _rows(matrix: Sparse) -> list[list[int]]:
    columns = matrix.indices.tolist()
    return [columns[start:end] for start, end in pairwise(matrix.indptr.tolist())]


def _check_ancestors(count: int) -> None:
    if count > MAX_ANCESTORS:
        raise GlofinError(
            f"The hierarchy is too deep: counted for each category or for each entity, the categories above them pass "
            f"{MAX_ANCESTORS:,}. Check that the parents are broader categories, and form no long chain or cycle."
        )


def infer_parents(membership: Sparse) -> Sparse:
    """A category lies inside a larger one that holds nearly all its members. Only the nearest parents are kept."""
    size = membership.shape[1]
    members = membership.sum(axis=0)
    large = np.flatnonzero(members >= MIN_MEMBERS)
    counted = membership[:, large].astype(np.int32)
    together = (counted.T @ counted).tocoo()
    child, parent = large[together.row], large[together.col]
    inside = (together.data >= SUBSET_SHARE * members[child]) & (members[parent] > members[child])
    if not inside.any():
        return indicator([], [], (size, size))
    import networkx as nx  # only now, for it loads slowly

    nearest = nx.transitive_reduction(nx.DiGraph(zip(child[inside].tolist(), parent[inside].tolist(), strict=True)))
    edges = np.array(list(nearest.edges), dtype=np.int32)
    return indicator(edges[:, 0], edges[:, 1], (size, size))


def infer_mutex(membership: Sparse, ancestors: Sparse) -> Sparse:
    """Two categories exclude each other when both are large enough to tell and they share no member."""
    members = (membership @ ancestors).sum(axis=0)
    largest = np.argsort(-members, kind="stable")[:MAX_INFERRED_MUTEX_CATEGORIES]
    large = largest[members[largest] >= MIN_MEMBERS]
    # Climbing once for each category, and not for each entity, keeps a deep hierarchy cheap.
    above = ancestors[:, large]
    a, b = np.nonzero(~(above.T @ (membership.T @ (membership @ above))).toarray())
    return _symmetric(large[a], large[b], membership.shape[1])


def _symmetric(a: Ints, b: Ints, size: int) -> Sparse:
    return indicator(np.concatenate([a, b]), np.concatenate([b, a]), (size, size))


def _blocks(count: int) -> Iterator[slice]:
    return (slice(start, min(start + _BLOCK, count)) for start in range(0, count, _BLOCK))
