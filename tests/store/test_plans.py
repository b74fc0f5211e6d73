"""A small job never reads what belongs to another KB or pool, whatever the planner's statistics say."""

import re

import pytest

from glofin_graph.files import bundled
from glofin_graph.store.connection import cypher, queries_like

FOLDERS = "alignment annotations decisions glosses index kb lookups matches profiles sweep"
# These search all the strings only where a user has cut some off from their entities.
GUARDED = {"annotations/find_in_kb", "sweep/kb_3_strings"}
LARGE = r":(Entity|Gloss|LexicalString|GlofinIndex)\b"


def scans(plan):
    operator, details = plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    whole = operator == "AllNodesScan" or (
        operator in ("NodeByLabelScan", "NodeIndexScan") and re.search(LARGE, details)
    )
    return [f"{operator} {details}"] * bool(whole) + [
        scan for child in plan.get("children", []) for scan in scans(child)
    ]


def repeated_seeks(plan, repeated=False):
    """Look-ups of all the edges of a run that are made once for each row."""
    operator, children = plan["operatorType"].partition("@")[0], plan.get("children", [])
    own = [plan["args"]["Details"]] if repeated and "RelationshipIndex" in operator else []
    for_each_row = "Apply" in operator or operator == "CartesianProduct"
    return own + [
        seek
        for at, child in enumerate(children)
        for seek in repeated_seeks(child, repeated or (for_each_row and at > 0))
    ]


def test_no_query_reads_all_matches_for_each_node_while_the_statistics_lag(workspace):
    example = bundled("examples") / "wordnet"
    workspace.load_kb("a", example / "taxonomy")
    workspace.load_glosses("p", example / "glosses.tsv")
    workspace.query("CALL db.prepareForReplanning()", write=True)  # the matches' index is sampled while it is empty
    workspace.match("a", method="nb")
    names = [name for folder in [*FOLDERS.split(), "report"] for name in queries_like(f"{folder}/*")]
    with workspace.store.connection.session() as session:
        plans = {name: session.run(f"CYPHER replan=force EXPLAIN {cypher(name)}").consume().plan for name in names}
    assert {name: seeks for name, plan in plans.items() if (seeks := repeated_seeks(plan))} == {}


@pytest.mark.parametrize("folder", FOLDERS.split())
def test_no_query_scans_all_entities_glosses_or_names(shared_workspace, folder):
    with shared_workspace.store.connection.session() as session:
        found = {
            name: scans(session.run(f"EXPLAIN {cypher(name)}").consume().plan) for name in queries_like(f"{folder}/*")
        }
    assert found and {name: listed for name, listed in found.items() if listed and name not in GUARDED} == {}
