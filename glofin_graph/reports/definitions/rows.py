"""The KB's own table, with the definitions added."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from glofin_graph.kb.records import KnowledgeBase
from glofin_graph.reports.tables import extension, write_table

_PLAIN_NUMBER = r"^-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{0,5}[1-9])?$"  # a sheet shows these as they were written


@dataclass(frozen=True)
class OwnRows:
    """`cells` under the user's headings, the entity of each row, and the heading of its own definitions, if any."""

    cells: pl.DataFrame
    entities: pl.Series
    definition_heading: str | None

    @classmethod
    def of_table(cls, kb: KnowledgeBase, cells: pl.DataFrame, read: pl.DataFrame, headings: dict[str, str]) -> OwnRows:
        """`read` has each row's `id` and `name`. The file may have been edited since, so an id alone is not enough."""
        stored = kb.entities.select("id", "name", entity="id")
        # A row that only adds aliases or categories to an id need not repeat the name.
        named = read.select("id", pl.col("name").fill_null(pl.col("name").first(ignore_nulls=True).over("id")))
        entities = named.join(stored, on=["id", "name"], how="left", maintain_order="left")["entity"]
        return cls(cells, entities, headings.get("gloss"))

    @classmethod
    def rebuilt(cls, kb: KnowledgeBase) -> OwnRows:
        """For a KB that has no table to read again: its entities as a table that loads."""
        own = kb.entities.remove("context")
        cells = own.select("id", "name", "aliases", "categories")
        for (name,), values in kb.properties.sort("property", maintain_order=True).group_by(
            "property", maintain_order=True
        ):
            heading = _unused(str(name), [*cells.columns, "definition"])
            joined = values.group_by("entity").agg(pl.col("value").str.join("|").alias(heading))
            cells = cells.join(joined, left_on="id", right_on="entity", how="left", maintain_order="left")
        return cls(cells.with_columns(definition=own["gloss"]), own["id"], "definition")

    def definitions(self) -> pl.Series:
        if self.definition_heading is None:
            return pl.Series([None] * self.cells.height, dtype=pl.String)
        return self.cells[self.definition_heading]

    def lacking(self) -> pl.Series:
        """The entity of each row that has no definition, and null for the others."""
        blank = self.definitions().str.strip_chars().fill_null("") == ""
        return self.entities.zip_with(blank, self.entities.clear(len(blank)))


def write_rows(own: OwnRows, definitions: pl.DataFrame, path: Path) -> None:
    """A column of definitions that the table has is filled where it is empty. No other cell changes."""
    found = own.lacking().to_frame("entity").join(definitions, on="entity", how="left", maintain_order="left")
    cells = _with_numbers(own.cells) if extension(path) == ".xlsx" else own.cells
    heading = own.definition_heading or _unused("definition", cells.columns)
    added = found.select(
        pl.coalesce("text", own.definitions()).alias(heading),
        pl.coalesce("source", pl.format("{}: {}", "pool", "gloss")).alias(_unused("definition_source", cells.columns)),
        pl.col("confidence").alias(_unused("definition_confidence", cells.columns)),
    )
    write_table(cells.with_columns(added), path)


def _with_numbers(cells: pl.DataFrame) -> pl.DataFrame:
    """A column of prices can still be summed. One that holds `007` stays text."""
    texts = cells.select(pl.col(pl.String))
    numbers = (column for column in texts if column.count() and column.str.contains(_PLAIN_NUMBER).all())
    return cells.with_columns(column.cast(pl.Float64) for column in numbers)


def _unused(heading: str, taken: list[str]) -> str:
    """A sheet's headings are the same whatever their case."""
    while heading.lower() in map(str.lower, taken):
        heading = f"found_{heading}"
    return heading
