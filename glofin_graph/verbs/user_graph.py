"""Loading a KB that is already in the user's own Neo4j."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glofin_graph.errors import InputError
from glofin_graph.plurals import many
from glofin_graph.progress import step
from glofin_graph.readers.options import ReadOptions
from glofin_graph.store.user_graph.shape import GraphShape
from glofin_graph.verbs import HasStore
from glofin_graph.verbs.load import check_name, load_kb
from glofin_graph.verbs.storing import Loaded

if TYPE_CHECKING:
    import polars as pl

    from glofin_graph.kb.records import KnowledgeBase
    from glofin_graph.readers.source import Source
    from glofin_graph.store.catalog import Store
    from glofin_graph.store.user_graph.reading import GraphTables

_LISTED = 12


def load_graph(
    workspace: HasStore,
    name: str,
    uri: str,
    *,
    database: str | None = None,
    username: str | None = None,
    password: str | None = None,
    replace: bool = False,
    force: bool = False,
    strict: bool = False,
    **shape: Any,
) -> Loaded:
    """Store a KB that lies in your own Neo4j, which is only read. The login defaults to the NEO4J_* variables.

    `shape` takes the options of `glofin load kb --from`, such as `labels=["Drug"]` or `properties=["formula"]`.
    """
    from glofin_graph.readers.merging import untyped_note
    from glofin_graph.readers.source import Source
    from glofin_graph.store.user_graph.graph import opened
    from glofin_graph.store.user_graph.reading import check_shape, read_graph

    check_name(name)
    wanted = GraphShape(**shape)
    with opened(uri, database, username, password) as graph, step(f"Reading {uri}"):
        check_shape(graph, wanted)
        tables = read_graph(graph, wanted)
    source = Source(Path(f"the graph at {uri.rpartition('://')[2]}"), ReadOptions(strict=strict), "neo4j")
    kb, written = as_kb(workspace.store, tables, _checked(source, tables))
    origin = f"{uri} (database {graph.name})"
    where = {"origin": origin, "uri": uri, "database": graph.name, "by_element_id": tables.by_element_id}
    with workspace.store.writing():
        loaded = load_kb(workspace, name, kb, replace=replace, force=force, origin=origin)
        details = {"graph": where | {"shape": dataclasses.asdict(tables.shape)}}
        workspace.store.describe(workspace.store.require("kb", name), details)
    notes = [*_taken(tables, kb), *_left_out(tables, written), *untyped_note(kb), *loaded.notes]
    return dataclasses.replace(loaded, skipped=source.skipped, notes=list(dict.fromkeys(notes)))


def as_kb(store: Store, tables: GraphTables, entities: pl.DataFrame) -> tuple[KnowledgeBase, int]:
    """The KB, and how many values were left out because writeback wrote them. They are no evidence for themselves."""
    import polars as pl

    from glofin_graph.readers.merging import Part, join_kb
    from glofin_graph.store.user_graph.ledger import all_written

    written, properties = all_written(store).with_columns(pl.col("text").str.strip_chars()), tables.facts.properties
    on_entities = [written.join(entities, on=key) for key in ("node", "name")]
    ours = pl.concat([written.select(id="entity", text="text"), *(table.select("id", "text") for table in on_entities)])

    def is_ours(id: str, text: str) -> pl.Expr:
        return pl.struct(id=id, text=text).is_in(ours.select(pl.struct("id", "text")).to_series().implode())

    own_entities = entities.with_columns(gloss=pl.when(~is_ours("id", "gloss")).then("gloss"))
    own_properties = properties.remove(is_ours("entity", "value"))
    left_out = own_entities["gloss"].null_count() - entities["gloss"].null_count()
    part = Part(
        own_entities,
        tables.categories.drop_nulls("id"),
        tables.mutex.drop_nulls(),
        relations=tables.facts.relations,
        properties=own_properties,
    )
    return join_kb([part]), left_out + properties.height - own_properties.height


def _checked(source: Source, tables: GraphTables) -> pl.DataFrame:
    """The entities that have a name and an id, which must be their own."""
    import polars as pl

    shape, entities = tables.shape, tables.entities.with_columns(line=None)
    for column, held_in in (("name", shape.name_properties[0]), ("id", shape.id_property)):
        advice = f"Name the property that holds its {column} with --{column}-property."
        lack = f" has no {column}." if shape.entities_query else f" has no {held_in!r}. {advice}"
        entities = source.without(entities, pl.col(column).is_null(), pl.col("place") + lack)
    source.finish(entities.height)
    if entities.is_empty():
        raise InputError(source.path, "it holds no entities. Check --label and --name-property, or the query.")
    # A query may give an entity a row for each category; otherwise each row is a node of its own.
    distinct = entities.unique(["id", "name"]) if shape.entities_query else entities
    if shared := distinct.filter(pl.col("id").is_duplicated())["id"].sort().first():
        raise source.error(f"several nodes have the id {shared!r}. Choose an --id-property or a --label that fits.")
    return entities


def _taken(tables: GraphTables, kb: KnowledgeBase) -> list[str]:
    from glofin_graph.readers.source import listed

    facts, shape = tables.facts, tables.shape
    keys = kb.properties["property"].unique().sort()
    ids = "Neo4j's element ids" if tables.by_element_id else repr(shape.id_property)
    lines = {
        "Entities:": _counted(facts.entity_labels),
        "Names from": "" if shape.entities_query else f"{' or '.join(map(repr, _naming(tables)))}; ids from {ids}",
        "Relationships:": _counted(dict(kb.relations["relation"].value_counts().rows())),
        "Years:": listed([key for key in keys if key in facts.years], _LISTED),
        "Properties:": listed([key for key in keys if key not in facts.years], _LISTED),
    }
    return [f"{what} {taken}." for what, taken in lines.items() if taken]


def _left_out(tables: GraphTables, written: int) -> list[str]:
    from glofin_graph.readers.source import listed

    facts, shape = tables.facts, tables.shape
    notes = []
    if facts.other_labels:
        advice = "" if shape.labels or shape.entities_query else " To take one, say what names it with --name-property."
        notes.append(f"Nodes that are not entities: {_counted(facts.other_labels)}.{advice}")
    if facts.outward:
        notes.append(f"Left out {many(facts.outward, 'relationships')} to those nodes.")
    if unused := [key for key in facts.not_taken if key not in _naming(tables)]:
        notes.append(f"Properties not taken: {listed(unused, _LISTED)}. --property NAME takes one as evidence.")
    if written:
        notes.append(f"Left out {many(written, 'values')} that writeback wrote.")
    if unplaced := tables.entities.filter(tables.entities["node"].is_null())["id"].n_unique():
        notes.append(
            f"Found no node for {many(unplaced, 'entities')}, so no relationships either. Beside a query, "
            "--id-property and --label say where its ids are."
        )
    return notes


def _naming(tables: GraphTables) -> list[str]:
    """The properties that names were taken from."""
    usual = tables.shape.name_properties
    return usual if tables.shape.entities_query else [key for key in usual if key in tables.entities["named_by"]]


def _counted(counts: Mapping[str, int]) -> str:
    from glofin_graph.readers.source import listed

    commonest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return listed([f"{count:,} {name}" for name, count in commonest], _LISTED)
