"""What the product reads, stores and finds, as columns.

Rows are sorted by id, so no result depends on the order of a file. Engines refer to an entity, a category or a
gloss by its row.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from glofin_graph.arrays import Sparse, indicator

_TEXT, _TEXTS = pl.String(), pl.List(pl.String)
ENTITY_COLUMNS = pl.Schema(
    {
        "id": _TEXT,
        "name": _TEXT,
        "aliases": _TEXTS,
        "categories": _TEXTS,
        "gloss": _TEXT,
        "related_names": _TEXTS,  # broad, narrow and related synonyms
        "context": pl.Boolean(),  # an imported term: it is evidence, and is never given a definition
    }
)
CATEGORY_COLUMNS = pl.Schema(
    {"id": _TEXT, "name": _TEXT, "parents": _TEXTS, "aliases": _TEXTS, "related_names": _TEXTS, "gloss": _TEXT}
)
MUTEX_COLUMNS = pl.Schema({"a": _TEXT, "b": _TEXT})
RELATION_COLUMNS = pl.Schema({"subject": _TEXT, "relation": _TEXT, "object": _TEXT})
PROPERTY_COLUMNS = pl.Schema({"entity": _TEXT, "property": _TEXT, "value": _TEXT})
GLOSS_COLUMNS = pl.Schema(
    {"id": _TEXT, "title": _TEXT, "text": _TEXT, "aliases": _TEXTS, "related_names": _TEXTS, "source": _TEXT}
)
MAX_ID_BYTES = 7000  # Neo4j's indexes hold 8 KB, with the name of the KB or pool


@dataclass(frozen=True, eq=False)
class KnowledgeBase:
    """Entities, categories, the constraints that the KB itself declares, and its facts. Make one with `build`.

    The facts are `relations` between entities, and `properties`, with a row for each value.
    """

    entities: pl.DataFrame
    categories: pl.DataFrame
    mutex: pl.DataFrame
    relations: pl.DataFrame
    properties: pl.DataFrame

    @classmethod
    def build(
        cls,
        entities: pl.DataFrame,
        categories: pl.DataFrame | None = None,
        mutex: pl.DataFrame | None = None,
        relations: pl.DataFrame | None = None,
        properties: pl.DataFrame | None = None,
    ) -> KnowledgeBase:
        """Put tables with unique ids into canonical form. A category that is only referred to is named by its id.

        A fact with an empty cell, or about an id that is no entity, is left out.
        """
        entities = _complete(entities, ENTITY_COLUMNS).with_columns(pl.col("name").fill_null(pl.col("id")))
        categories = _complete(categories, CATEGORY_COLUMNS)
        mutex = _complete(mutex, MUTEX_COLUMNS)
        mentioned = pl.concat([_items(entities["categories"]), _items(categories["parents"]), mutex["a"], mutex["b"]])
        undeclared = mentioned.unique().to_frame("id").join(categories, on="id", how="anti")
        categories = pl.concat([categories, _complete(undeclared, CATEGORY_COLUMNS)])
        categories = categories.with_columns(pl.col("name").fill_null(pl.col("id")))
        return cls(
            _with_distinct_names(entities, "name").with_columns(_as_set(pl.col("categories"))).sort("id"),
            _with_distinct_names(categories, "name").with_columns(_as_set(pl.col("parents"))).sort("id"),
            mutex.select(a=pl.min_horizontal("a", "b"), b=pl.max_horizontal("a", "b")).unique().sort("a", "b"),
            RELATION_COLUMNS.to_frame(),
            PROPERTY_COLUMNS.to_frame(),
        ).with_facts(_distinct(relations, RELATION_COLUMNS), _distinct(properties, PROPERTY_COLUMNS))

    def with_facts(self, relations: pl.DataFrame, properties: pl.DataFrame) -> KnowledgeBase:
        """This KB with those of the facts, sorted and distinct already, that are about its entities."""
        ids = self.entities["id"]
        return replace(
            self, relations=_about(relations, ids, "subject", "object"), properties=_about(properties, ids, "entity")
        )

    def category_rows(self, ids: pl.Series) -> pl.Series:
        return rows_of(ids, self.categories["id"])

    def category_names(self) -> pl.Expr:
        """For rows of `entities`: the names of each one's categories, sorted and joined by commas."""
        name = pl.element().replace_strict(self.categories["id"], self.categories["name"], return_dtype=pl.String)
        return pl.col("categories").list.eval(name).list.sort().list.join(", ")

    @cached_property
    def names(self) -> pl.DataFrame:
        """Every way to name an entity: `entity` (its row), `name`, and whether that is only an `alias`."""
        numbered = self.entities.with_row_index("entity")
        aliases = numbered.select("entity", name="aliases").explode("name").drop_nulls()
        return pl.concat([numbered.select("entity", "name", alias=False), aliases.with_columns(alias=True)])

    @cached_property
    def membership(self) -> Sparse:
        """Entities × categories: the categories that hold each entity directly."""
        return self._links(self.entities["categories"])

    @cached_property
    def parents(self) -> Sparse:
        """Categories × categories: the declared parents of each category."""
        return self._links(self.categories["parents"])

    @cached_property
    def relation_ends(self) -> pl.DataFrame:
        """For each relationship, the rows of its `subject` and its `object`."""
        return pl.DataFrame({end: rows_of(self.relations[end], self.entities["id"]) for end in ("subject", "object")})

    def optional_columns(self) -> list[str]:
        """Which of the columns that most KBs leave empty hold anything for an entity."""
        return _used(self.entities[:, 5:]).columns

    def fingerprint(self) -> str:
        core = self.entities[:, :5], self.categories[:, :3], self.mutex
        return _fingerprint(core, (self.entities[:, 5:], self.categories[:, 3:], self.relations, self.properties))

    def _links(self, categories: pl.Series) -> Sparse:
        links = categories.to_frame("category").with_row_index().explode("category").drop_nulls()
        shape = len(categories), self.categories.height
        return indicator(links["index"], self.category_rows(links["category"]), shape)


@dataclass(frozen=True, eq=False)
class GlossPool:
    """Definitions. `title` is the phrase that one defines, or null where the text alone says it."""

    glosses: pl.DataFrame

    @classmethod
    def build(cls, glosses: pl.DataFrame) -> GlossPool:
        """Put a table with unique ids into canonical form."""
        return cls(_with_distinct_names(_complete(glosses, GLOSS_COLUMNS), "title").sort("id"))

    def optional_columns(self) -> list[str]:
        """Which of the columns that most pools leave empty hold anything."""
        return _used(self.glosses[:, 3:]).columns

    def fingerprint(self) -> str:
        return _fingerprint([self.glosses[:, :3]], [self.glosses[:, 3:]])


@dataclass(frozen=True, eq=False)
class Alignment:
    """How the categories of two KBs relate. `pool` is the one whose matches were evidence, if any.

    pairs: `left`, `right`, `relation`, `confidence`, `shared`, `implied`, then names, counts, shares, examples,
    `support` and `reasons`.
    dropped: the same columns, for the pairs that would have made the two hierarchies incoherent.
    """

    left: str
    right: str
    pool: str | None
    shared_glosses: int
    pairs: pl.DataFrame
    dropped: pl.DataFrame


def rows_of(ids: pl.Series, among: pl.Series) -> pl.Series:
    """The position of each id in a column of unique ids; null where it is absent."""
    positions = among.to_frame("id").with_row_index("row")
    return ids.to_frame("id").join(positions, on="id", how="left", maintain_order="left")["row"]


def _complete(table: pl.DataFrame | None, columns: pl.Schema) -> pl.DataFrame:
    if table is None:
        return pl.DataFrame(schema=columns)
    missing = [pl.lit(None).alias(name) for name in columns if name not in table.columns]
    typed = table.with_columns(missing).select(pl.col(name).cast(kind) for name, kind in columns.items())
    return typed.with_columns(pl.col(_TEXTS).fill_null([]), pl.col(pl.Boolean).fill_null(False))


def _with_distinct_names(table: pl.DataFrame, name: str) -> pl.DataFrame:
    """No alias repeats the name, and no related name repeats either."""
    for column, stronger in ("aliases", [name]), ("related_names", [name, "aliases"]):
        if _is_used(table[column]):
            table = table.with_columns(_as_set(pl.col(column).list.set_difference(pl.concat_list(stronger))))
    return table


def _distinct(facts: pl.DataFrame | None, columns: pl.Schema) -> pl.DataFrame:
    return _complete(facts, columns).filter(pl.all_horizontal(pl.all() != "")).unique().sort(columns.names())


def _about(facts: pl.DataFrame, entities: pl.Series, *ends: str) -> pl.DataFrame:
    if facts.is_empty():
        return facts
    return facts.filter(pl.all_horizontal(pl.col(ends).is_in(entities.implode())))


def _used(table: pl.DataFrame) -> pl.DataFrame:
    return table.select(column.name for column in table if _is_used(column))


def _is_used(column: pl.Series) -> bool:
    if column.dtype == pl.Boolean:
        return column.any()
    return (column.list.len() > 0 if column.dtype == _TEXTS else column.is_not_null()).any()


def _items(lists: pl.Series) -> pl.Series:
    return lists.explode().drop_nulls()


def _as_set(lists: pl.Expr) -> pl.Expr:
    distinct = lists.list.filter(pl.element().is_not_null()).list.unique()
    return (
        pl.when(distinct.list.len() > 1).then(distinct).list.sort().fill_null(distinct)
    )  # sorting is slow for each row


def _fingerprint(core: Sequence[pl.DataFrame], optional: Sequence[pl.DataFrame]) -> str:
    """The optional tables count only if they hold anything, so what format 1 stored keeps its fingerprint."""
    used = [_used(table) for table in optional]
    tables = [*core, *used] if any(table.width for table in used) else core
    digest = hashlib.sha256()
    for table in tables:
        for rows in table.iter_slices(100_000):
            digest.update(rows.write_ndjson().encode())
        digest.update(b"\0")
    return digest.hexdigest()
