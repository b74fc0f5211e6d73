from collections import Counter

import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st
from ontologies import exclusions, ontologies, ontology_of
from scipy.linalg import block_diag

from glofin_graph.alignment import Side, mirrored, relate


def align(left, right, glosses, weight=1.0):
    """`glosses` counts the shared glosses by the categories that hold their two entities."""
    shared = Counter()
    for (one, other), count in glosses.items():
        for a in [*left.ancestors[[one]].indices.tolist(), None]:
            for b in [*right.ancestors[[other]].indices.tolist(), None]:
                shared[a, b] += count
    rows = [
        (None if a is None else f"{a:02}", None if b is None else f"{b:02}", n, n * weight, [])
        for (a, b), n in shared.items()
    ]
    columns = {
        "left": pl.String,
        "right": pl.String,
        "shared": pl.Int64,
        "weight": pl.Float64,
        "examples": pl.List(pl.String),
    }
    sides = [
        Side(pl.DataFrame({column: [f"{n:02}" for n in range(side.size)] for column in ("id", "name")}), side)
        for side in (left, right)
    ]
    return relate(pl.DataFrame(rows, schema=columns, orient="row"), *sides)


def by_pair(pairs, column):
    return {(int(left), int(right)): value for left, right, value in pairs.select("left", "right", column).rows()}


def test_the_four_relations():
    glosses = {
        (0, 0): 50,
        (1, 1): 30,
        (2, 1): 30,
        (3, 2): 30,
        (3, 3): 30,
        (4, 4): 20,
        (4, 5): 20,
        (5, 4): 20,
        (5, 5): 20,
    }
    relations = by_pair(align(ontology_of(6), ontology_of(6), glosses)[0], "relation")
    assert [relations[pair] for pair in [(0, 0), (1, 1), (3, 2), (4, 4)]] == [
        "equivalent",
        "subset",
        "superset",
        "related",
    ]


def test_few_glosses_and_doubtful_matches_prove_little():
    def confidence(count, weight=1.0):
        pairs, _ = align(ontology_of(3), ontology_of(2), {(0, 0): count, (1, 0): 100, (2, 1): 900}, weight)
        return by_pair(pairs.filter(relation="subset"), "confidence").get((0, 0), 0)

    assert confidence(1) == 0
    assert confidence(3) < 0.65 < confidence(30, weight=0.3) < confidence(30)
    assert confidence(30) > 0.99


def test_implied_pairs_come_last():
    root, person, actor, place = range(4)
    tree = ontology_of(4, [(person, root), (actor, person), (place, root)])
    pairs, _ = align(tree, ontology_of(3), {(person, 0): 50, (actor, 0): 50, (place, 1): 80, (root, 2): 60})
    implied = by_pair(pairs, "implied")
    assert not implied[person, 0] and implied[actor, 0] and implied[root, 2]
    assert pairs["implied"].is_sorted()


def test_a_declared_mutex_drops_the_weaker_pair_and_an_inferred_one_flags_it():
    glosses = {(0, 2): 10, (1, 0): 200, (2, 1): 200}
    left = ontology_of(3, [(0, 1)])
    for inferred in False, True:
        pairs, dropped = align(left, ontology_of(3, mutex=[(0, 2)], mutex_inferred=inferred), glosses)
        conflicts = by_pair(pairs if inferred else dropped, "conflict")
        assert "under both" in conflicts[0, 2]
        assert by_pair(pairs, "relation")[1, 0] == "equivalent"
        assert dropped.is_empty() == inferred


@given(
    ontologies(8),
    ontologies(8),
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), st.integers(1, 60)), max_size=10),
)
def test_accepted_pairs_never_make_a_category_unsatisfiable(left, right, groups):
    pairs, _ = align(left, right, {(a % left.size, b % right.size): count for a, b, count in groups})
    parents = block_diag(left.parents.toarray(), right.parents.toarray())
    for (a, b), relation in by_pair(pairs, "relation").items():
        parents[a, left.size + b] = relation in ("equivalent", "subset")
        parents[left.size + b, a] = relation in ("equivalent", "superset")
    unsatisfiable = exclusions(parents, block_diag(left.mutex.toarray(), right.mutex.toarray())).diagonal()
    assert (unsatisfiable == np.concatenate([left.unsatisfiable, right.unsatisfiable])).all()
    assert mirrored(mirrored(pairs)).equals(pairs)
