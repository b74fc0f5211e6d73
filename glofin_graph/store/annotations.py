"""What users have added to the product's nodes: edges, labels and properties. A reload carries them over."""

from glofin_graph.errors import StoreError
from glofin_graph.store.catalog import Record, Store
from glofin_graph.store.connection import Row, Statement


def carry_over(store: Store, old: Record, new_load: int | None, force: bool) -> list[Statement]:
    """Statements that copy the additions to the nodes of `new_load`. Refuses to lose any, unless forced."""
    connection = store.connection
    where = {"name": old.name, "load": old.id, "runs": [record.id for record in store.records()]}
    (found,) = connection.read("annotations/find", **where)
    nodes: list[Row] = found["nodes"]
    rows = connection.read("annotations/successors", nodes=nodes, name=old.name, load=new_load)
    moved = {row["old"]: row["new"] for row in rows}
    lost = [f"{node['label']} {node['id']!r}" for node in nodes if node["element"] not in moved]
    if lost and not force:
        raise StoreError(
            f"You attached edges, labels or properties to {len(lost):,} of the nodes of {old} that would be deleted, "
            f"such as {', '.join(lost[:3])}. Nothing was changed. Move them, or pass --force to lose them."
        )
    if (added := found["structural"] - old.details["edges"]) > 0 and not force:
        raise StoreError(
            f"You added {added:,} IS_A, REFERS_TO, SUBSET_OF or MUTEX_WITH edges inside {old}, and they would be "
            "deleted. Nothing was changed. Put them in your files too if you want them, then pass --force."
        )
    edges = sorted({edge for node in nodes for edge in node["edges"]})
    return [
        ("annotations/copy_edges", {"edges": edges, "moved": moved}),
        ("annotations/copy_properties", {"nodes": nodes, "moved": moved}),
    ]
