"""Facts about terms → a KB or glosses. Every reader of an ontology or a dump states what it finds as these facts.

A fact is a row of `id`, `fact` and `value`:

- `term`: the id is a class or a concept, so both a category and an entity. `class` is only a category, and `instance`
  only an entity.
- `name`, `alias`, `related`, `gloss`: its text. The first name is the name, and the others are aliases. `related` is
  a broad, narrow or related synonym, and `translation` a name in another language.
- `parent`, `disjoint`, `type`: the id of a category that is above it, excludes it, or holds it.
- `obsolete`: it is left out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

import polars as pl

from glofin_graph.kb.records import PROPERTY_COLUMNS, RELATION_COLUMNS
from glofin_graph.plurals import many
from glofin_graph.readers.merging import Part
from glofin_graph.readers.source import counted

_ROLES, _LINKS = ["term", "class", "instance", "obsolete"], ["parent", "disjoint", "type"]
FACT = pl.Enum([*_ROLES, *_LINKS, "name", "alias", "related", "translation", "gloss"])


@dataclass(frozen=True)
class Facts:
    rows: pl.DataFrame
    relations: pl.DataFrame = field(default_factory=RELATION_COLUMNS.to_frame)
    properties: pl.DataFrame = field(default_factory=PROPERTY_COLUMNS.to_frame)
    notes: Sequence[str] = ()
    vocabulary: dict[str, Any] | None = None
    """How the file writes its definitions, so that an export can do the same."""

    @classmethod
    def joined(cls, several: Iterable[Facts]) -> Facts:
        parts = list(several)
        return cls(
            pl.concat(part.rows for part in parts),
            pl.concat(part.relations for part in parts),
            pl.concat(part.properties for part in parts),
            [note for part in parts for note in part.notes],
            max(parts, key=lambda part: (part.vocabulary is not None, part.rows.height)).vocabulary,
        )


def stated(rows: pl.LazyFrame, fact: str, id: str | pl.Expr = "id", value: str | pl.Expr | None = None) -> pl.LazyFrame:
    """One fact for each row, unless its id or its value is missing."""
    kind = pl.lit(fact, FACT)
    if value is None:
        return rows.select(id=id).with_columns(fact=kind, value=pl.lit(None, pl.String)).drop_nulls("id")
    return rows.select(id=id, value=value).select("id", fact=kind, value="value").drop_nulls()


def kb_of(facts: Facts, *, beside_table: bool) -> Part:
    """Instances and terms are the entities. Beside a table of entities, the terms are only its categories."""
    about, obsolete = _current(facts.rows)
    terms, instances = about["term"]["id"].unique(), about["instance"]["id"].unique()
    parents, mutex = about["parent"].remove(pl.col("id") == pl.col("value")), about["disjoint"]
    defined = terms.clear() if beside_table else terms
    # A term is typed by what lies above it; the top of a hierarchy, having nothing there, by itself.
    tops = parents.select(id="value").unique().join(parents, on="id", how="anti").with_columns(value="id")
    types = pl.concat([about["type"], _about(pl.concat([parents, tops]), defined)])
    groups = pl.concat([terms, about["class"]["id"], parents["value"], types["value"], mutex["id"], mutex["value"]])
    names, aliases = _names_and_aliases(about)
    glosses = about["gloss"].unique("id", keep="first")
    descriptions = facts.properties.filter(property="description").select(id="entity", value="value")
    entities = _described(
        pl.concat([instances, defined]),
        {"name": names, "gloss": glosses},
        {"aliases": aliases, "related_names": about["related"], "categories": types},
    )
    categories = _described(
        groups,
        {"name": names, "gloss": pl.concat([glosses, descriptions]).unique("id", keep="first")},
        {"aliases": pl.concat([aliases, about["translation"]]), "related_names": about["related"], "parents": parents},
    )
    notes = [*facts.notes, *obsolete]
    outside = _about(facts.relations.select(id="subject", value="object"), entities["id"])
    outside = outside.join(entities, left_on="value", right_on="id", how="anti")
    if outside.height and not beside_table:
        notes.append(f"Not used: {many(outside.height, 'relationships')} to what is not in the KB.")
    if beside_table and len(terms):
        notes.append("The table's rows are the entities, so the ontology's classes are only categories.")
    entities, categories = _named(entities, terms), _named(categories, categories["id"])
    return Part(entities, categories, mutex.select(a="id", b="value"), facts.relations, facts.properties, notes)


def glosses_of(facts: Facts) -> tuple[pl.DataFrame, list[str]]:
    """Each definition, under its term's id and names, and the notes."""
    about, obsolete = _current(facts.rows)
    names, aliases = _names_and_aliases(about)
    terms = _described(about["gloss"]["id"], {"name": names}, {"aliases": aliases, "related_names": about["related"]})
    glosses = about["gloss"].rename({"value": "text"}).join(_named(terms, about["term"]["id"]), on="id")
    glosses = glosses.rename({"name": "title"}).with_columns(
        source=pl.when(~pl.col("id").str.starts_with("_:")).then("id")
    )
    if terms.height < glosses.height:
        glosses = glosses.unique(["id", "text"])
        number = pl.col("text").rank("ordinal").over("id")
        glosses = glosses.with_columns(id=pl.when(number > 1).then(pl.format("{} ({})", "id", number)).otherwise("id"))
    known = pl.concat([about["term"], about["instance"]]).unique("id")
    undefined = known.join(terms, on="id", how="anti").height
    return glosses, [
        *facts.notes,
        *obsolete,
        *counted(undefined, "term has no definition.", "terms have no definition."),
    ]


def names_in_ids(ids: pl.Series, *, camel_case: pl.Series | bool) -> pl.Series:
    """`…/resource/AC/DC_(band)` → `AC/DC (band)`, and in camel case `…#hasPCMember` → `has PC Member`."""
    ends = pl.col("id").str.replace(r"^.*?/(?:resource|wiki)/|^.*[#/](?:[a-z]+:)?", "")
    apart = ends.str.replace_all(r"(\p{Ll}{2})(\p{Lu})", "$1 $2").str.replace_all(
        r"(\p{Lu}{2})(\p{Lu}\p{Ll}{2})", "$1 $2"
    )
    spaced = pl.when(camel_case).then(apart).otherwise(ends).str.replace_all("_", " ", literal=True)
    names = ids.to_frame("id").select(spaced).to_series()
    encoded = names.str.contains("%", literal=True).arg_true()
    names = names.scatter(encoded, pl.Series([unquote(name) for name in names.gather(encoded)], dtype=pl.String))
    return names.str.strip_chars().replace("", None).fill_null(ids)


def _current(rows: pl.DataFrame) -> tuple[dict[str, pl.DataFrame], list[str]]:
    """The facts of each kind that involve nothing obsolete, and a note on what is."""
    obsolete = rows.filter(fact="obsolete")["id"].unique()
    if len(obsolete):
        link = pl.col("fact").is_in(_LINKS)
        rows = rows.remove(pl.col("id").is_in(obsolete.implode()) | (link & pl.col("value").is_in(obsolete.implode())))
    kinds = rows.partition_by("fact", as_dict=True, include_key=False)
    about = {kind: kinds.get((kind,), rows.clear().drop("fact")) for kind in FACT.categories}
    return about, counted(len(obsolete), "obsolete term was left out.", "obsolete terms were left out.")


def _names_and_aliases(about: dict[str, pl.DataFrame]) -> tuple[pl.DataFrame, pl.DataFrame]:
    first = about["name"]["id"].is_first_distinct()
    return about["name"].filter(first), pl.concat([about["name"].filter(~first), about["alias"]])


def _about(facts: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    return facts.join(ids.to_frame("id"), on="id", how="semi")


def _described(ids: pl.Series, single: dict[str, pl.DataFrame], listed: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """A row for each id, with a column for each table of facts."""
    table = ids.unique().to_frame("id").lazy()
    for name, facts in single.items():
        table = table.join(facts.lazy().rename({"value": name}), on="id", how="left")
    for name, facts in listed.items():
        table = table.join(
            _about(facts, ids).lazy().group_by("id").agg(pl.col("value").alias(name)), on="id", how="left"
        )
    return table.collect(engine="in-memory")


def _named(rows: pl.DataFrame, classes: pl.Series) -> pl.DataFrame:
    """What has no name is named by the end of its id."""
    unnamed = rows["name"].is_null().arg_true()
    if unnamed.is_empty():
        return rows
    ids = rows["id"].gather(unnamed)
    names = names_in_ids(ids, camel_case=ids.is_in(classes.implode()))
    return rows.with_columns(name=rows["name"].scatter(unnamed, names))
