from collections import Counter

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ontologies import exclusions, ontologies
from scipy.linalg import block_diag

from glofin_graph.alignment.aligner import align
from glofin_graph.alignment.overlap import COUNT_COLUMNS
from glofin_graph.alignment.problem import VERDICT_COLUMNS, Problem
from glofin_graph.alignment.side import CLASS_GLOSS_COLUMNS, Side
from glofin_graph.alignment.table import COLUMNS, in_order, mirrored
from glofin_graph.kb.records import CATEGORY_COLUMNS, ENTITY_COLUMNS, MUTEX_COLUMNS, KnowledgeBase
from glofin_graph.text.vectors import Encoder

ENCODER = Encoder()


def kb(categories, mutex=(), members=()):
    """A category is 'name', 'name < parent, parent' or a row. A member is a name and its categories."""

    def row(category):
        if isinstance(category, dict):
            return category
        name, _, parents = category.partition(" < ")
        return {"id": name, "parents": parents.split(", ") if parents else []}

    entities = [{"id": f"e{at}", "name": name, "categories": own} for at, (name, *own) in enumerate(members)]
    return KnowledgeBase.build(
        pl.DataFrame(entities, ENTITY_COLUMNS),
        pl.DataFrame([row(category) for category in categories], CATEGORY_COLUMNS),
        pl.DataFrame(list(mutex), MUTEX_COLUMNS, orient="row"),
    )


def aligned(left, right, verdicts=(), encoder=ENCODER):
    sides = (
        side if isinstance(side, Side) else Side(kb(side) if isinstance(side, list) else side) for side in (left, right)
    )
    return align(Problem.of(*sides, encoder, verdicts=pl.DataFrame(list(verdicts), VERDICT_COLUMNS, orient="row")))


def by_glosses(left, right, glosses, weight=1.0, unshared=0, encoder=None, **mutex):
    """`glosses` counts the shared ones by the categories of their two entities. Each KB has `unshared` more."""
    sides, above = [], []
    for at, (name, categories) in enumerate({"left": left, "right": right}.items()):
        own = [pair[at] for pair, count in glosses.items() for _ in range(count)]
        members = [("x", *category.split("+")) for category in own] + [("x",)] * unshared
        side = Side(kb(categories, mutex.get(f"{name}_mutex", ()), members))
        ids = side.kb.categories["id"]
        above.append({id: set(ids.gather(side.ontology.ancestors[[row]].indices)) for row, id in enumerate(ids)})
        sides.append(side)
    shared = Counter()
    for pair, count in glosses.items():
        lefts, rights = ({None}.union(*(up[id] for id in own.split("+"))) for up, own in zip(above, pair, strict=True))
        shared.update({(a, b): count for a in lefts for b in rights})
    counts = pl.DataFrame([(a, b, n, n * weight, []) for (a, b), n in shared.items()], COUNT_COLUMNS, orient="row")
    return align(Problem.of(*sides, encoder, counts, (sum(glosses.values()),) * 2))


def by_pair(pairs, column="relation"):
    return {(left, right): value for left, right, value in pairs.select("left", "right", column).rows()}


def equal(pairs):
    return set(by_pair(pairs.filter(relation="equivalent")))


def test_names_meet_however_they_are_written():
    same = {
        "Bone_of_the_Hand": "hand bones",
        "TelevisionShow": "tv show",
        "http://example.org/onto#Harbour": "harbor",
        "automobile": "car",
        "Sponsor": "Sponzor",
    }
    pairs, _ = aligned([*same, "volcano"], [*same.values(), "invoice"])
    assert by_pair(pairs) == dict.fromkeys(same.items(), "equivalent")
    assert pairs["support"].to_list() == [["names"]] * len(same)


def test_names_that_run_together_are_parted():
    pairs, _ = aligned(["musicinstrument", "stadiumoreventvenue"], ["Musical instrument", "Event venue or stadium"])
    assert len(equal(pairs)) == 2


def test_siblings_are_not_the_same():
    siblings = {
        "left kidney": "right kidney",
        "type 1 diabetes": "type 2 diabetes",
        "hyperglycemia": "hypoglycemia",
        "organic compound": "inorganic compound",
        "profit organization": "non profit organization",
        "red wine": "white wine",
        "house boat": "boat house",
        "cat": "dog",
        "river": "lake",
    }
    pairs, _ = aligned(*(["thing", *(f"{name} < thing" for name in names)] for names in (siblings, siblings.values())))
    assert by_pair(pairs) == {("thing", "thing"): "equivalent"}


def test_a_kb_s_synonyms_teach_which_words_are_the_same():
    taught = [{"id": f"zorb {part}", "aliases": [f"quux {part}"]} for part in ("wall", "gland", "duct")]
    assert equal(aligned([*taught, "zorb nerve"], ["quux nerve"])[0]) == {("zorb nerve", "quux nerve")}
    assert not equal(aligned(["zorb nerve"], ["quux nerve"])[0])


def test_labels_in_any_language_and_acronyms_count():
    left = [{"id": "1", "name": "Feuerstelle", "aliases": ["foyer"]}, "PC member"]
    right = [{"id": "a", "name": "hearth", "aliases": ["foyer"]}, "program committee", "program committee member"]
    assert equal(aligned(left, right)[0]) == {("1", "a"), ("PC member", "program committee member")}


def test_definitions_and_neighbours_choose_between_homonyms():
    def cranes(**columns):
        return [
            {"id": id, "name": "crane"} | {name: both[at] for name, both in columns.items()}
            for at, id in enumerate("ab")
        ]

    ours = cranes(gloss=["a large wading bird with a long neck", "a machine that lifts heavy objects"])
    theirs = cranes(gloss=["a device for hoisting loads", "a tall bird of marshes"])
    pairs, _ = aligned(ours, theirs)
    assert equal(pairs) == {("a", "b"), ("b", "a")}
    assert "definitions" in pairs["support"][0]
    pairs, _ = aligned(cranes(parents=[["bird"], ["machine"]]), cranes(parents=[["machine"], ["bird"]]))
    assert equal(pairs) == {("a", "b"), ("b", "a"), ("bird", "bird"), ("machine", "machine")}
    assert by_pair(pairs, "reasons")["a", "b"] == [
        "Both are called “crane”.",
        "Categories above them are aligned with each other.",
    ]


def test_one_gloss_bridges_unlike_names_and_one_iri_needs_no_name():
    def side(name, iri_name):
        glosses = pl.DataFrame([(name, "g", 0.95, ["Uvula vermis"])], CLASS_GLOSS_COLUMNS, orient="row")
        return Side(kb([name, {"id": "ENVO:00000022", "name": iri_name}, {"id": "7", "name": iri_name * 2}]), glosses)

    pairs, _ = aligned(side("ninth lobule", "river"), side("uvula", "Fluss"))
    support = by_pair(pairs, "support")
    assert support.keys() == {("ninth lobule", "uvula"), ("ENVO:00000022", "ENVO:00000022")}
    assert "pool" in support["ninth lobule", "uvula"]


def test_a_category_equals_one_other_unless_its_kb_declares_those_equivalent():
    film, movie = {"id": "film", "aliases": ["movie"]}, {"id": "movie"}
    assert equal(aligned(["movie"], [film, movie])[0]) == {("movie", "movie")}
    declared = [film | {"parents": ["movie"]}, movie | {"parents": ["film"]}]
    assert equal(aligned(["movie"], declared)[0]) == {("movie", "movie"), ("movie", "film")}
    tied, _ = aligned(["crane"], [{"id": id, "name": "crane"} for id in "ab"])
    assert by_pair(tied) == {("crane", "a"): "related", ("crane", "b"): "related"}


def test_a_close_rival_that_lies_inside_the_winner_is_not_merely_related():
    rivals = [{"id": "car"}, {"id": "sports car", "aliases": ["car"], "parents": ["car"]}]
    assert "related" not in by_pair(aligned(rivals, ["car", "cab < car"])[0]).values()


def test_a_name_puts_a_category_inside_its_head():
    pairs, _ = aligned(["sparkling dessert wine", "glass of wine", "non alcoholic wine"], ["wine", "river"])
    assert by_pair(pairs.filter(pl.col("relation") != "related")) == {("sparkling dessert wine", "wine"): "subset"}


def test_a_wide_overlap_alone_gives_the_four_relations():
    glosses = {("a", "p"): 50, ("b", "q"): 30, ("c", "q"): 30, ("d", "r"): 30, ("d", "s"): 30}
    glosses |= {(left, right): 20 for left in "ef" for right in "tu"}
    relations = by_pair(by_glosses([], [], glosses)[0])
    assert [relations[tuple(pair)] for pair in ("ap", "bq", "dr", "et")] == [
        "equivalent",
        "subset",
        "superset",
        "related",
    ]


def test_a_wide_overlap_overrules_a_name_and_a_name_breaks_its_ties():
    glosses = {("person", "person"): 95, ("agent", "drug"): 5, ("state", "state"): 50, ("state", "feeling"): 50}
    relations = by_pair(by_glosses(["person < agent"], [], glosses)[0])
    assert [relations[pair] for pair in [("person", "person"), ("agent", "person"), ("state", "state")]] == [
        "equivalent", "superset", "superset",
    ]  # fmt: skip


def test_a_narrow_overlap_needs_support_from_meaning():
    glosses = {
        ("actor", "award winner+person"): 60,
        ("person", "award winner+person"): 60,
        ("person", "person"): 60,
        ("movie", "netflix title"): 80,
        ("coach", "football coach+person"): 10,
        ("coach", "person"): 30,
    }
    left = ["actor < person", "coach < person"]
    pairs, _ = by_glosses(left, [], glosses, unshared=1000, encoder=ENCODER)
    relations = by_pair(pairs)
    assert relations["actor", "award winner"] == relations["movie", "netflix title"] == "related"
    assert relations["person", "person"] == "equivalent"
    assert relations["coach", "football coach"] == "superset"
    assert relations["actor", "person"] == "subset" and by_pair(pairs, "implied")["actor", "person"]
    wide = by_pair(by_glosses(left, [], glosses, encoder=ENCODER)[0])
    assert (wide["actor", "award winner"], wide["movie", "netflix title"]) == ("subset", "equivalent")


def test_few_glosses_and_doubtful_matches_prove_little():
    def confidence(count, weight=1.0):
        pairs, _ = by_glosses([], [], {("a", "p"): count, ("b", "p"): 100, ("c", "q"): 900}, weight)
        return by_pair(pairs.filter(relation="subset"), "confidence").get(("a", "p"), 0)

    assert confidence(1) == 0
    assert confidence(3) < 0.65 < confidence(30, weight=0.3) < confidence(30)
    assert confidence(30) > 0.99


def test_implied_pairs_come_last():
    tree = ["person < root", "actor < person", "place < root"]
    pairs, _ = by_glosses(tree, [], {("person", "p"): 50, ("actor", "p"): 50, ("place", "q"): 80, ("root", "r"): 60})
    implied = by_pair(pairs, "implied")
    assert not implied["person", "p"] and implied["actor", "p"] and implied["root", "r"]
    assert pairs["implied"].is_sorted()


def test_a_declared_mutex_drops_the_weaker_pair_and_an_inferred_one_flags_it():
    glosses = {("a", "r"): 20, ("b", "p"): 400, ("c", "q"): 400}
    for declared in [("p", "r")], []:
        pairs, dropped = by_glosses(["a < b"], [], glosses, right_mutex=declared)
        assert "under both" in by_pair(dropped if declared else pairs, "conflict")["a", "r"]
        assert by_pair(pairs)["b", "p"] == "equivalent"
        assert dropped.is_empty() != bool(declared)


def test_pairs_that_cross_are_not_both_kept():
    pairs, dropped = aligned(["gland < organ"], ["organ < gland"])
    assert len(equal(pairs)) == len(equal(dropped)) == 1


def test_curators_have_the_last_word():
    left, right = ["movie", "river", "fruit"], [{"id": "film", "aliases": ["movie"]}, "movie", "river", "invoice"]
    verdicts = [("movie", "movie", "equivalent", False), ("river", "invoice", "equivalent", True)]
    pairs, _ = aligned(left, right, [*verdicts, ("fruit", "river", "related", True)])
    claims = {("movie", "film"): "equivalent", ("river", "invoice"): "equivalent", ("fruit", "river"): "related"}
    assert by_pair(pairs) == claims
    assert pairs.filter(left="river", right="invoice").select("confidence", "support").row(0) == (1.0, ["review"])


def test_a_curator_s_pair_outlasts_a_mutex_and_says_so():
    left, right = kb(["bat < mammal"]), kb(["mammal", "bat < club"], [("mammal", "club")])
    assert equal(aligned(left, right)[1])
    pairs, _ = aligned(left, right, [(name, name, "equivalent", True) for name in ("bat", "mammal")])
    assert len(equal(pairs)) == 2 and pairs["conflict"].count() == 1


@pytest.mark.parametrize(
    ("left", "right", "encoder"),
    [([], [], ENCODER), (["volcano"], [], None), (["!!!", "of the", "图书馆"], ["Q1", "Q2"], ENCODER)],
)
def test_kbs_with_nothing_in_common_give_an_empty_table(left, right, encoder):
    pairs, dropped = aligned(left, right, encoder=encoder)
    assert pairs.is_empty() and pairs.schema == dropped.schema == COLUMNS


@settings(max_examples=15)
@given(
    ontologies(8, cycles=True),
    ontologies(8, cycles=True),
    st.dictionaries(st.tuples(st.integers(0, 7), st.integers(0, 7)), st.integers(1, 60), max_size=10),
)
def test_the_joined_hierarchy_gains_no_contradiction_and_no_equality_within_a_kb(left, right, groups):
    names = ["ant", "bee", "cow", "dog", "eel", "fox", "gnu", "hen"]
    rows = [
        [{"id": names[at], "parents": [names[up] for up in side.parents[[at]].indices]} for at in range(side.size)]
        for side in (left, right)
    ]
    left_mutex, right_mutex = (
        [(names[a], names[b]) for a, b in zip(*side.mutex.nonzero(), strict=True)] for side in (left, right)
    )
    glosses = {(names[a % left.size], names[b % right.size]): count for (a, b), count in groups.items()}
    pairs, _ = by_glosses(*rows, glosses, left_mutex=left_mutex, right_mutex=right_mutex)
    own = block_diag(left.parents.toarray(), right.parents.toarray())
    parents, mutex = own.copy(), block_diag(left.mutex.toarray(), right.mutex.toarray())
    for (a, b), relation in by_pair(pairs).items():
        parents[names.index(a), left.size + names.index(b)] = relation in ("equivalent", "subset")
        parents[left.size + names.index(b), names.index(a)] = relation in ("equivalent", "superset")

    def cycles(edges):
        found = nx.strongly_connected_components(nx.from_numpy_array(edges, create_using=nx.DiGraph))
        return {
            frozenset(at for at in cycle if (at < left.size) == side) for cycle in found for side in (True, False)
        } - {frozenset()}

    assert np.array_equal(exclusions(parents, mutex).diagonal(), exclusions(own, mutex).diagonal())
    assert cycles(parents) == cycles(own)
    assert pairs.select("left", "right").is_unique().all() and pairs["reasons"].list.len().min() != 0
    assert in_order(mirrored(mirrored(pairs))).equals(pairs)
