"""A table in any format as text under its own headings, and the wanted columns out of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from glofin_graph.plurals import many
from glofin_graph.readers.source import Source, counted, listed
from glofin_graph.readers.tables.headers import HEADER_ROWS, Column, assign, find_header, lacking, missing

# Every cell is text. Formats that have types mark the others with control characters.
ITEM = "\x1f"  # before each item of a list
NESTED = "\x1e"  # stands for an object, or a list that is not of texts

_BAR = "|"
# A semicolon in brackets or in an HTML entity is part of a name: t(9;22), AT&amp;T.
_BETWEEN_SEMICOLONS = r"(?:\([^()]*\)|\[[^\[\]]*\]|&#?\w+;|[^;\n])+"


@dataclass(eq=False)
class Table:
    source: Source
    headings: list[str]
    cells: pl.DataFrame
    """`line`, and a column for each heading, named by its position. An empty cell is null."""
    header_line: int | None = None
    rival_line: int | None = None  # a later row that could as well be the header
    warnings: dict[int, str] = field(default_factory=dict)  # for the columns whose cells may not be what was typed
    first_cell: str | None = None  # of a table that has no header
    hidden: bool = False
    remarks: list[str] = field(default_factory=list)
    taken: dict[str, list[int]] = field(default_factory=dict)  # the positions of each column that is used

    @classmethod
    def of(cls, source: Source, headings: Sequence[str | None], cells: pl.DataFrame) -> Table:
        texts = pl.exclude("line")
        cells = cells.with_columns(texts.str.strip_chars().replace("", None))
        cells = cells.filter(pl.any_horizontal(texts.is_not_null())) if headings else cells.clear()
        return cls(source, [(heading or "").strip() for heading in headings], cells)

    @classmethod
    def under_header(cls, source: Source, grid: pl.DataFrame, columns: Sequence[Column]) -> Table:
        """From the rows of a sheet or a text, of which one is the header."""
        top = grid.drop("line").head(HEADER_ROWS).rows()
        if not top:
            return cls(source, [], grid.select("line"))
        at, rival = find_header(top, columns)
        table = cls.of(source, top[at], grid.slice(at + 1))
        table.header_line, table.rival_line = grid["line"][at], rival and grid["line"][rival]
        above = sum(any(cell and cell.strip() for cell in row) for row in top[:at])
        table.remarks += counted(above, "row above the header is not used.", "rows above the header are not used.")
        if sum(map(bool, table.headings)) > 1:
            same = [pl.col(str(at)).eq_missing(heading or None) for at, heading in enumerate(table.headings)]
            table.cells = table.cells.remove(pl.all_horizontal(same))
        return table

    def headless(self, *names: str) -> Table:
        """The same table where its first row is no header, and its filled columns are these."""
        first = {"line": [self.header_line]} | {str(at): [text or None] for at, text in enumerate(self.headings)}
        cells = pl.concat([pl.DataFrame(first, self.cells.schema), self.cells])
        filled = dict(zip(self.filled(), names, strict=True))
        headings = [filled.get(at, "") for at in range(len(self.headings))]
        return replace(
            self, headings=headings, cells=cells, header_line=None, first_cell=next(filter(None, self.headings))
        )

    def filled(self) -> list[int]:
        return [at for at, heading in enumerate(self.headings) if heading or self.cells[str(at)].count()]

    def left_over(self) -> list[int]:
        used = {at for positions in self.taken.values() for at in positions}
        return [at for at in self.filled() if at not in used]

    def has(self, columns: Sequence[Column]) -> bool:
        """Assign the headings to the columns, and say whether all that are needed are there."""
        self.taken = assign(self.source, self.headings, columns, self.header_line)
        return lacking(self.taken, columns) is None

    def require(self, columns: Sequence[Column]) -> None:
        if self.rival_line:
            option = next((column.option for column in columns if column.required and column.option), None)
            fix = f"name one of its columns with {option}" if option else "delete the rows above it"
            problem = f"this row or line {self.header_line} may be the header. Whichever it is, {fix}."
            raise self.source.error(problem, self.rival_line)
        if not self.has(columns) and (column := lacking(self.taken, columns)):
            raise self.source.error(missing(column, self.headings), self.header_line)

    def rows(self, columns: Sequence[Column]) -> pl.DataFrame:
        """`line` and the columns that are taken, as text or as lists of it."""
        taken = [column for column in columns if column.name in self.taken]
        for column in taken:
            for at in self.taken[column.name]:
                cell = pl.col(str(at))
                wrong = (cell == NESTED) if column.many else (cell == NESTED) | cell.str.starts_with(ITEM)
                problem = f"{self.headings[at]!r} must be text{' or a list of texts' if column.many else ''}."
                self.cells = self.source.without(self.cells, wrong, problem)
        return self.cells.select("line", *(self._cells(column).alias(column.name) for column in taken))

    def _values(self, at: int) -> pl.Expr:
        """The several values in each cell. Where no cell has a bar, semicolons and line breaks may part them."""
        cells, cell, separator = self.cells[str(at)], pl.col(str(at)), self.source.options.value_separator
        values = cell.str.split(separator or _BAR)
        if not separator and not cells.str.contains(_BAR, literal=True).any():
            parted = cells.filter(cells.str.contains(r"[;\n]") & ~cells.str.starts_with(ITEM))
            if (parted.str.count_matches(_BETWEEN_SEMICOLONS) > 1).any():
                values = cell.str.extract_all(_BETWEEN_SEMICOLONS)
                self.remarks.append(f"Semicolons or line breaks part the values under {self.headings[at]!r}.")
            elif (
                4 * cells.str.contains(", ", literal=True).sum() > cells.count()
                and not cells.str.starts_with(ITEM).any()
            ):
                self.remarks.append(f"Commas under {self.headings[at]!r} part nothing; --value-separator , would.")
        if cells.str.starts_with(ITEM).any():
            values = pl.when(cell.str.starts_with(ITEM)).then(cell.str.split(ITEM)).otherwise(values)
        return values.list.eval(pl.element().str.strip_chars()).list.filter(pl.element() != "")

    def _cells(self, column: Column) -> pl.Expr:
        positions = self.taken[column.name]
        if not column.many:
            return pl.col(str(positions[0]))
        lists = [self._values(at) for at in positions]
        return lists[0] if len(lists) == 1 else pl.concat_list(values.fill_null([]) for values in lists)

    def account(self) -> str:
        """Which column was taken for what, and what was not used."""

        def label(at: int) -> str:
            return repr(self.headings[at]) if self.headings[at] else f"column {at + 1}"

        taken = {name: [*map(label, positions)] for name, positions in self.taken.items()}
        properties = f"; properties {listed(taken.pop('properties'))}" if "properties" in taken else ""
        if self.first_cell:
            took = f"no header, so each row is read as {' and '.join(taken)}, from {self.first_cell[:40]!r} on"
        elif all(labels == [repr(name)] for name, labels in taken.items()):
            took = f"{'column' if len(taken) == 1 else 'columns'} {', '.join(taken)}"
        else:
            took = ", ".join(f"{name} from {' and '.join(labels)}" for name, labels in taken.items())
        unused = [f"Not used: {listed([*map(label, self.left_over())])}."] if self.left_over() else []
        keys = [at for name in ("id", "name", "title") for at in self.taken.get(name, ())]
        changed = [f"{label(at)} {self.warnings[at]}" for at in keys if at in self.warnings]
        return " ".join([f"{took}{properties}.", *unused, *changed, *self.remarks])


def accounts(used: Sequence[Table], others: Sequence[Table] = ()) -> list[str]:
    """What became of one file's tables: a note for those that were read alike, and one for the other sheets."""

    def sized(tables: Sequence[Table]) -> str:
        names = (
            f"{table.source.sheet!r} ({'hidden, ' * table.hidden}{many(table.cells.height, 'rows')})"
            for table in tables
        )
        kind = "sheet" if tables[0].source.format == "xlsx" else "part"
        return f"{kind}{'s' * (len(tables) > 1)} {', '.join(names)}"

    alike: dict[str, list[Table]] = {}
    for table in used:
        alike.setdefault(table.account(), []).append(table)
    file = used[0].source.path.name
    notes = [
        f"{file}{f', {sized(tables)}' if tables[0].source.sheet else ''}: {said}" for said, tables in alike.items()
    ]
    if others := [table for table in others if table.headings]:
        notes.append(f"{file}: did not use the {sized(others)}. --sheet reads one alone.")
    return notes
