"""What users have done to the product's nodes: edges, labels, properties and edits. A reload carries them over."""

import polars as pl

from glofin_graph.errors import StoreError
from glofin_graph.kb.records import GlossPool, KnowledgeBase
from glofin_graph.parallel import on_threads
from glofin_graph.plurals import many
from glofin_graph.store.catalog import Record, Store
from glofin_graph.store.connection import Connection, Row, Statement
from glofin_graph.store.edits import find_edits, find_successors, with_new_values
from glofin_graph.store.knowledge import read_as_loaded

_GLOSS_KEYS = ("pool", "load", "id", "title", "text")
_NOTHING = KnowledgeBase.build(pl.DataFrame(schema={"id": pl.String}))


def refuse_losses(store: Store, old: Record) -> None:
    """Raise if dropping the KB or pool would delete anything of the user's."""
    carry_over(store, old, _NOTHING, None, force=False)


def carry_over(
    store: Store, old: Record, new: KnowledgeBase | GlossPool, new_load: int | None, *, force: bool
) -> list[Statement]:
    """Statements that copy what users did to the nodes of `new_load`. Refuses to lose any of it, unless forced."""
    connection, runs = store.connection, [record.id for record in store.records()]
    own_keys = [*_GLOSS_KEYS, *old.details.get("columns", ())]
    where = {"name": old.name, "load": old.id, "names": old.details["counts"].get("names")}

    def find(even: bool) -> Row:
        return connection.read(f"annotations/find_in_{old.kind}", runs=runs, keys=own_keys, even=even, **where)[0]

    halves = list(on_threads(find, (True, False)))  # the server gives a query one core
    nodes: list[Row] = [node for half in halves for node in half["nodes"]]
    if old.kind == "kb" and isinstance(new, KnowledgeBase):
        if (added := sum(half["structural"] for half in halves) - old.details["edges"]) > 0 and not force:
            raise StoreError(
                f"You added {added:,} IS_A, REFERS_TO, SUBSET_OF or MUTEX_WITH edges inside {old}, and they would be "
                "deleted. Nothing was changed. Put them in your files too if you want them, then pass --force."
            )
        nodes = _with_edits(connection, old, new, nodes, force)
    rows = connection.read("annotations/successors", nodes=nodes, name=old.name, load=new_load)
    moved = {row["old"]: row["new"] for row in rows}
    lost = sorted({f"{node['label']} {node['id']!r}" for node in nodes if node["element"] not in moved})
    if lost and not force:
        raise StoreError(
            f"You edited, or attached edges, labels or properties to, {len(lost):,} of the nodes of {old} that would "
            f"be deleted, such as {', '.join(lost[:3])}. Nothing was changed. Move that, or pass --force to lose it."
        )
    edges = sorted({edge for node in nodes for edge in node["edges"]})
    return [
        ("annotations/copy_edges", {"edges": edges, "moved": moved}),
        ("annotations/copy_properties", {"nodes": nodes, "moved": moved}),
    ]


def _with_edits(connection: Connection, old: Record, new: KnowledgeBase, attached: list[Row], force: bool) -> list[Row]:
    """Adds the entities and categories with edited `properties`, and gives each node the id of its `successor`."""
    loaded = read_as_loaded(connection, old)
    edits = find_edits(connection, old, loaded)
    if edits.is_empty() and not attached:
        return []
    successors = find_successors(loaded, new)
    overtaken = with_new_values(edits, successors, new).filter(pl.col("new").ne_missing(pl.col("loaded")))
    clashes = overtaken.filter(pl.col("new").ne_missing(pl.col("edited")))
    if clashes.height and not force:
        raise StoreError(_describe_clashes(old, clashes))
    kept = edits.join(overtaken, on=["label", "id", "key"], how="anti").group_by("label", "id").agg(properties="key")
    nodes = attached + connection.read("annotations/locate", nodes=kept.to_dicts(), kb=old.name, load=old.id)
    wanted = successors.filter(pl.col("id").is_in([str(node["id"]) for node in nodes]))
    successor = {(label, id): new_id for label, id, new_id in wanted.select("label", "id", "successor").rows()}
    return [node | {"successor": successor.get((node["label"], node["id"]))} for node in nodes]


def _describe_clashes(old: Record, clashes: pl.DataFrame) -> str:
    def shown(value: str | None) -> str:
        return "empty" if value is None else repr(value[:70].replace("\0", " | ") + "…" * (len(value) > 70))

    examples = [
        f"The {row['key']} of {row['id']!r} is {shown(row['edited'])} in the graph, "
        f"and {shown(row['new'])} in the source."
        for row in clashes.head(3).iter_rows(named=True)
    ]
    return (
        f"Your edits to {old} and its source disagree on {many(clashes.height, 'values')}. {' '.join(examples)} "
        "Nothing was changed. Make the two agree, or pass --force to take these from the source and keep the rest."
    )
