"""A small job never reads what belongs to another KB or pool, whatever the planner's statistics say."""

import re

import pytest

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


@pytest.mark.parametrize("folder", FOLDERS.split())
def test_no_query_scans_all_entities_glosses_or_names(shared_workspace, folder):
    with shared_workspace.store.connection.session() as session:
        found = {
            name: scans(session.run(f"EXPLAIN {cypher(name)}").consume().plan) for name in queries_like(f"{folder}/*")
        }
    assert found and {name: listed for name, listed in found.items() if listed and name not in GUARDED} == {}
