"""A store as plain Cypher sees it: to compare two states, or to put one back."""

import json

_NAME = (
    "labels({0})[0] + ' ' + coalesce({0}.kb, {0}.pool, '') + ' ' + coalesce({0}.id, {0}.name, {0}.hash, {0}.feature)"
)
_NODES = f"""MATCH (n:Category|Entity|LexicalString|Gloss|Profile|GlofinDecision|GlofinPairDecision)
RETURN {_NAME.format("n")} AS node, properties(n) AS facts"""
_EDGES = f"""MATCH (a)-[r]->(b)
RETURN {_NAME.format("a")} AS a, type(r) AS type, {_NAME.format("b")} AS b, properties(r) AS facts"""


def graph_state(workspace):
    """Leaves out the numbers that tell one load or run from the next."""
    rows = workspace.query(_NODES) + workspace.query(_EDGES)
    for row in rows:
        row["facts"] = {name: value for name, value in row["facts"].items() if name not in ("load", "run", "decided")}
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def dump(workspace):
    """Every node and edge, the catalogue included."""
    nodes = workspace.query("MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS facts")
    edges = "MATCH (a)-[r]->(b) RETURN elementId(a) AS a, type(r) AS type, elementId(b) AS b, properties(r) AS facts"
    number = {node.pop("id"): at for at, node in enumerate(nodes)}
    return {"nodes": nodes, "edges": [e | {"a": number[e["a"]], "b": number[e["b"]]} for e in workspace.query(edges)]}


def restore(workspace, dumped):
    nodes = "UNWIND $nodes AS node CREATE (n:$(node.labels)) SET n = node.facts RETURN elementId(n)"
    edges = """
        UNWIND $edges AS edge
        MATCH (a) WHERE elementId(a) = edge.a MATCH (b) WHERE elementId(b) = edge.b
        CREATE (a)-[r:$(edge.type)]->(b) SET r = edge.facts"""
    with workspace.store.connection.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
        made = session.run(nodes, nodes=dumped["nodes"]).value()
        session.run(edges, edges=[e | {"a": made[e["a"]], "b": made[e["b"]]} for e in dumped["edges"]]).consume()
