"""What a KB says about its entities beyond names and categories, by row: neighbours, values, years and descriptions."""

from dataclasses import dataclass

import polars as pl

from glofin_graph.kb.records import KnowledgeBase, rows_of

DESCRIPTION = "description"
MAX_FACTS = 60  # of one entity, so that a hub costs no more than any other
_YEAR = r"^(1\d{3}|20\d\d)(?:\.0|-\d\d(?:-\d\d.*)?)?$|^\d\d?[./-]\d\d?[./-](1\d{3}|20\d\d)$"
_MOSTLY = 0.8  # a property holds years if this share of its values are years or dates
_MAX_VALUE_CHARACTERS = 80  # a longer value is no name that a gloss could repeat


@dataclass(frozen=True, eq=False)
class Facts:
    """Each table has `entity`, a row of the KB.

    named: `relation`, `value` (a neighbour's name, or a property's value), `neighbour` (a row, or null) and
        its `aliases`, `inverse` where the entity is the object, and `alike`: how many such facts it has.
        The most specific facts come first.
    years: `relation` and `year`.
    descriptions: `description`.
    """

    named: pl.DataFrame
    years: pl.DataFrame
    descriptions: pl.DataFrame

    @classmethod
    def of(cls, kb: KnowledgeBase, entities: pl.Series) -> Facts:
        """For the given rows."""
        wanted, ids = entities.cast(pl.UInt32).unique().to_frame("entity"), kb.entities["id"]
        year = pl.col("value").str.extract_groups(_YEAR).struct
        values = kb.properties.select(
            entity=rows_of(kb.properties["entity"], ids),
            relation="property",
            value="value",
            year=pl.coalesce(year[0], year[1]).cast(pl.Int32),
        )
        values = values.with_columns(
            dated=pl.col("year").is_not_null().mean().over("relation") >= _MOSTLY,
            describes=pl.col("relation").str.to_lowercase() == DESCRIPTION,
        ).join(wanted, on="entity", how="semi")
        wordy = pl.col("value").str.contains(r"\p{L}") & (pl.col("value").str.len_chars() <= _MAX_VALUE_CHARACTERS)
        plain = values.filter(wordy, dated=False, describes=False).select("entity", "relation", "value", inverse=False)
        described = values.filter("describes").group_by("entity").agg(description=pl.col("value").sort().str.join(" "))
        return cls(
            _most_specific(pl.concat([_neighbours(kb, wanted), plain], how="diagonal")),
            values.filter("dated").select("entity", "relation", "year").drop_nulls().sort(pl.all()),
            described.sort("entity"),
        )

    def renumbered(self, entities: pl.Series) -> Facts:
        """With each row of the KB replaced by its place in `entities`. A neighbour that is not there becomes null."""

        def placed(table: pl.DataFrame, *columns: str) -> pl.DataFrame:
            table = table.with_columns(rows_of(table[name], entities).alias(name) for name in columns)
            return table.sort("entity", maintain_order=True)

        named = placed(self.named, "entity", "neighbour")
        return Facts(named, placed(self.years, "entity"), placed(self.descriptions, "entity"))


def _neighbours(kb: KnowledgeBase, wanted: pl.DataFrame) -> pl.DataFrame:
    subject, target = kb.relation_ends
    both_ways = pl.concat(
        kb.relations.select("relation", entity=here, neighbour=there, inverse=inverse)
        for here, there, inverse in ((subject, target, False), (target, subject, True))
    )
    facts = both_ways.join(wanted, on="entity", how="semi").filter(pl.col("entity") != pl.col("neighbour"))
    return facts.hstack(kb.entities.select(value="name", aliases="aliases")[facts["neighbour"]])


def _most_specific(facts: pl.DataFrame) -> pl.DataFrame:
    facts = facts.with_columns(alike=pl.len().over("entity", "relation", "inverse"))
    # A value that many entities have, such as 'male', is as unspecific as one of many values.
    commonness = pl.col("alike") * pl.len().over("value").sqrt()
    ordered = facts.sort("entity", commonness, "inverse", "relation", "value", "neighbour")
    return ordered.filter(pl.int_range(pl.len()).over("entity") < MAX_FACTS)
