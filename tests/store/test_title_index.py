"""A small KB finds its glosses in a large pool through an index, and gets what the whole pool would give."""

import polars as pl
import pytest
from orchard import GLOSSES

from glofin_graph.store import glosses
from glofin_graph.store.knowledge import read_kb
from glofin_graph.verbs import titles

FILLER = [(f"filler{number}", f"Quxzy {number}", "Of no concern.") for number in range(500)]
ODD = [("plural", "Pears", "Sweet fruits that taper."), ("bare", None, "A banana is a long yellow fruit.")]


@pytest.fixture
def large_pool(workspace, orchard, monkeypatch):
    """The answers from reading it whole. Then it counts as large."""
    workspace.load_glosses("large", pl.DataFrame([*GLOSSES, *ODD, *FILLER], ["id", "title", "text"], orient="row"))
    workspace.match("shop", "large")
    monkeypatch.setattr(titles, "LEAST_INDEXED", 100)
    monkeypatch.setattr(titles, "GLOSSES_PER_NAME", 1)
    return answers(workspace)


def answers(workspace):
    return dict(workspace.matches("shop", "large").select("gloss", "entity").rows())


def test_the_index_is_made_once_and_spares_reading_the_pool(workspace, large_pool, monkeypatch):
    workspace.match("shop", "large")
    monkeypatch.setattr(glosses, "read_titles", None)
    workspace.match("shop", "large")
    assert answers(workspace) == large_pool and "bare" in large_pool
    store = workspace.store
    kb = read_kb(store.connection, store.require("kb", "shop"))
    found = titles.titles_for(store, kb, store.require("glosses", "large"), also=["filler7"])
    assert found.filter(pl.col("id").str.contains("filler|bare|plural"))["id"].to_list() == [
        "bare",
        "filler7",
        "plural",
    ]


def test_an_index_by_other_rules_is_made_again_and_goes_with_its_pool(workspace, large_pool, cypher):
    workspace.match("shop", "large")
    earlier = workspace.store.find("index", "large")
    workspace.store.describe(earlier, {"rules": "of another release"})
    workspace.match("shop", "large")
    assert workspace.store.find("index", "large").id != earlier.id and answers(workspace) == large_pool
    assert "the index of large" in workspace.drop("glosses", "large")
    assert cypher("MATCH (part:GlofinIndex) RETURN part") == []


def test_a_very_large_pool_is_indexed_as_it_is_loaded(workspace, orchard, monkeypatch):
    monkeypatch.setattr(titles, "INDEXED_AT_LOAD", 1)
    workspace.load_glosses("pool", orchard / "glosses.tsv")
    assert workspace.store.find("index", "pool").details["counts"] == {"glosses": len(GLOSSES)}


def test_a_pool_whose_glosses_a_user_deleted_matches_nothing(workspace, large_pool, cypher):
    cypher("MATCH (gloss:Gloss {pool: 'large'}) DETACH DELETE gloss")
    assert workspace.match("shop", "large").matched_glosses == 0
