"""What plain Cypher sees in a store, without the numbers that tell one load or run from the next."""

import json

_NAME = (
    "labels({0})[0] + ' ' + coalesce({0}.kb, {0}.pool, '') + ' ' + coalesce({0}.id, {0}.name, {0}.hash, {0}.feature)"
)
_NODES = f"""MATCH (n:Category|Entity|LexicalString|Gloss|Profile|GlofinDecision)
RETURN {_NAME.format("n")} AS node, properties(n) AS facts"""
_EDGES = f"""MATCH (a)-[r]->(b)
RETURN {_NAME.format("a")} AS a, type(r) AS type, {_NAME.format("b")} AS b, properties(r) AS facts"""


def graph_state(workspace):
    rows = workspace.query(_NODES) + workspace.query(_EDGES)
    for row in rows:
        row["facts"] = {name: value for name, value in row["facts"].items() if name not in ("load", "run", "decided")}
    return sorted(json.dumps(row, sort_keys=True) for row in rows)
