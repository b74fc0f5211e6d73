"""Two KBs made ready for alignment, with what several kinds of evidence need of them."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from glofin_graph.alignment import settings
from glofin_graph.alignment.heads import narrower_names
from glofin_graph.alignment.labels import labels_of
from glofin_graph.alignment.overlap import COUNT_COLUMNS, Overlap
from glofin_graph.alignment.side import Side
from glofin_graph.alignment.table import DIRECTIONS, PAIR
from glofin_graph.alignment.words import Words
from glofin_graph.arrays import Ints
from glofin_graph.text.vectors import Encoder

VERDICT_COLUMNS = pl.Schema(
    {"left": pl.String(), "right": pl.String(), "relation": pl.String(), "verdict": pl.Boolean()}
)


@dataclass(frozen=True, eq=False)
class Problem:
    """Inside the engine, `left` and `right` in a table are rows of the two KBs' categories.

    verdicts: curators' decisions, as `left`, `right`, `relation` and `verdict`.
    """

    left: Side
    right: Side
    overlap: Overlap
    verdicts: pl.DataFrame
    encoder: Encoder | None

    @classmethod
    def of(
        cls,
        left: Side,
        right: Side,
        encoder: Encoder | None,
        counts: pl.DataFrame | None = None,
        shared_entities: tuple[int, int] = (0, 0),
        verdicts: pl.DataFrame | None = None,
    ) -> Problem:
        """From tables by id: the `counts` of an Overlap, and how many entities of each KB have a shared gloss."""

        def by_row(table: pl.DataFrame | None, columns: pl.Schema) -> pl.DataFrame:
            table = columns.to_frame() if table is None else table
            rows = {"left": left.kb.category_rows(table["left"]), "right": right.kb.category_rows(table["right"])}
            return table.with_columns(**rows).sort(PAIR)

        # Two ontologies share classes, not members, and the subclasses that each lists are no sample of anything.
        wide = all(
            min(shared, side.instances.entities.height) > settings.WIDE_SHARE * side.kb.entities.height
            for side, shared in zip((left, right), shared_entities, strict=True)
        )
        return cls(
            left, right, Overlap(by_row(counts, COUNT_COLUMNS), wide), by_row(verdicts, VERDICT_COLUMNS), encoder
        )

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.left, self.right

    @property
    def accepted(self) -> pl.DataFrame:
        """The pairs that curators accepted, as claims."""
        said = {"support": pl.lit(["review"]), "reasons": pl.lit(["A curator accepted it."])}
        return self.verdicts.filter("verdict").with_columns(confidence=1.0, **said)

    def undecided(self, pairs: pl.DataFrame) -> pl.DataFrame:
        return pairs.join(self.verdicts, on=PAIR, how="anti", maintain_order="left")

    def name(self, side: str) -> pl.Expr:
        """The name of the category whose row is in the column `left` or `right`."""
        return pl.lit(self.sides[PAIR.index(side)].kb.categories["name"]).gather(pl.col(side))

    def groups_of(self, pairs: pl.DataFrame) -> tuple[Ints, Ints]:
        return self.left.groups[pairs["left"].to_numpy()], self.right.groups[pairs["right"].to_numpy()]

    @cached_property
    def labels(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        return labels_of(self.left, self.right)

    @cached_property
    def words(self) -> Words:
        return Words.of(self.labels, (self.left.size, self.right.size), self.encoder)

    @cached_property
    def heads(self) -> dict[str, pl.DataFrame]:
        """For each side, the pairs in which its category's name is a narrower form of the other's."""
        return {inner: narrower_names(self.labels, inner, outer) for inner, outer in DIRECTIONS}

    @cached_property
    def examples(self) -> pl.DataFrame:
        """Pairs to learn from: those that a curator called equivalent, and those that alone have a name."""
        ours, theirs = (table.select("category", "form") for table in self.labels)
        named = ours.rename({"category": "left"}).filter(pl.col("form").is_unique())
        named = named.join(theirs.rename({"category": "right"}).filter(pl.col("form").is_unique()), on="form")
        named = named.select("left", "right").unique().filter(pl.col("left").is_unique(), pl.col("right").is_unique())
        accepted = self.verdicts.filter(verdict=True, relation="equivalent").select("left", "right")
        return pl.concat([self.undecided(named), accepted])
