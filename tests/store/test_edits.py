"""What a curator changes in Browser outlives a reload."""

import polars as pl
import pytest

from benchmarks.graph_state import graph_state
from glofin_graph import StoreError, UsageError
from glofin_graph.kb.records import PROPERTY_COLUMNS, KnowledgeBase

ROWS = [("1", "apple", "A fruit."), ("2", "pear", None), ("3", "plum", "A stone fruit.")]


def load(workspace, rows, prices=(), **options):
    entities = pl.DataFrame(rows, dict.fromkeys(["id", "name", "gloss"], pl.String), orient="row")
    properties = pl.DataFrame([(id, "price", price) for id, price in prices], PROPERTY_COLUMNS, orient="row")
    kb = KnowledgeBase.build(entities.with_columns(categories=["fruit"]), properties=properties)
    return workspace.load_kb("shop", kb, **options)


@pytest.fixture
def shop(workspace, cypher):
    load(workspace, ROWS, [("1", "5")])

    def rows(columns="e.id, e.name, e.gloss"):
        return [tuple(row.values()) for row in cypher(f"MATCH (e:Entity) RETURN {columns} ORDER BY e.id")]

    return rows


def test_edits_outlive_every_reload_while_the_file_changes_other_values(workspace, cypher, shop):
    cypher("""MATCH (a:Entity {id: '1'}), (b:Entity {id: '2'}), (c:Entity {id: '3'}), (f:Category)
        SET a.name = 'Apple', a.price = 6, b.gloss = 'Mine.', c.gloss = null, f.name = 'Fruit'""")
    for gloss in "A pome.", "A red pome.":
        load(workspace, [("1", "apple", gloss), *ROWS[1:]], [("1", "5"), ("2", "7")])
        assert shop() == [("1", "Apple", gloss), ("2", "pear", "Mine."), ("3", "plum", None)]
        assert shop("e.price, [(e)-[:IS_A]->(f) | f.name][0]") == [(6, "Fruit"), ("7", "Fruit"), (None, "Fruit")]


def test_an_edit_that_the_file_contradicts_is_lost_only_by_force(workspace, cypher, shop):
    cypher("MATCH (a:Entity {id: '1'}), (b:Entity {id: '2'}) SET a.gloss = 'Mine.', b.name = 'Pear'")
    before, rows = graph_state(workspace), [("1", "apple", "Theirs."), *ROWS[1:]]
    with pytest.raises(StoreError, match=r"gloss of '1' is 'Mine.' in the graph, and 'Theirs.' in the source.*--force"):
        load(workspace, rows)
    assert graph_state(workspace) == before
    load(workspace, rows, force=True)
    assert shop()[:2] == [("1", "apple", "Theirs."), ("2", "Pear", None)]


def test_an_edit_that_the_file_has_taken_over_is_no_longer_an_edit(workspace, cypher, shop):
    cypher("MATCH (a:Entity {id: '1'}) SET a.gloss = 'Mine.'")
    load(workspace, [("1", "apple", "Mine."), *ROWS[1:]])
    load(workspace, ROWS)
    assert shop() == ROWS


def test_edits_and_attachments_follow_the_entity_when_ids_are_renumbered_or_it_is_renamed(workspace, cypher, shop):
    cypher("MATCH (b:Entity {id: '2'}), (c:Entity {id: '3'}) SET b.gloss = 'Mine.', b:Seen, c:Seen")
    load(workspace, [("1", "pear", None), ("2", "apple", None), ("3", "damson", None)])
    assert shop("e.name, e.gloss, e:Seen") == [("pear", "Mine.", True), ("apple", None, False), ("damson", None, True)]


def test_an_edited_entity_is_deleted_only_by_force(workspace, cypher, shop):
    cypher("MATCH (b:Entity {id: '2'}) SET b.gloss = 'Mine.'")
    shifted = [ROWS[0], ("2", "plum", None)]
    for change in lambda: load(workspace, shifted), lambda: workspace.drop("kb", "shop"):
        with pytest.raises(StoreError, match=r"Entity '2'.*--force"):
            change()
    load(workspace, shifted, force=True)
    assert shop() == shifted


def test_a_query_that_would_change_every_node_is_stopped_instead_of_waiting_for_its_own_lock(workspace, cypher, shop):
    with pytest.raises(UsageError, match="bookkeeping"):
        cypher("MATCH (n) DETACH DELETE n")
    assert shop() == ROWS


def test_a_store_that_was_emptied_in_browser_starts_anew(workspace, shop):
    with workspace.store.connection.session() as browser:
        browser.run("MATCH (n) DETACH DELETE n").consume()
    workspace.close()
    assert workspace.contents() == [] and load(workspace, ROWS).changed


@pytest.mark.parametrize("others", [0, 50])
def test_a_name_that_was_cut_off_from_its_entity_is_guarded_and_dropped_like_any(workspace, cypher, shop, others):
    if others:
        workspace.load_kb("larger", [{"name": f"thing {number}"} for number in range(others)])
    cypher("MATCH (s:LexicalString {name: 'pear'})-[edge]->() DELETE edge SET s:Seen")
    with pytest.raises(StoreError, match="LexicalString 'pear'"):
        workspace.drop("kb", "shop")
    workspace.drop("kb", "shop", force=True)
    assert cypher("MATCH (s:LexicalString) RETURN count(s) AS left") == [{"left": others}]
