"""TSV and CSV. Python's `csv` reads a file that quotes its cells. Any other is lines, cut at the separator."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

import polars as pl

from glofin_graph.readers import streams
from glofin_graph.readers.source import Source
from glofin_graph.readers.tables.headers import HEADER_ROWS, Column, find_header, fit, usual_width
from glofin_graph.readers.tables.table import NESTED, Table

MAX_ROW_LINES = 1000

_BATCH_ROWS = 20_000
_HEADER_CHARACTERS = 20_000
_UNPARTED = NESTED  # the separator of a file that has one column
_QUOTED = r'"(?:[^"]|"")*"'


def read_delimited(source: Source, columns: Sequence[Column]) -> Table:
    grid, separator, size = _read_grid(source, columns)
    table = Table.under_header(source, grid.with_columns(map(_unguarded, grid.drop("line"))), columns)
    if table.headings:
        fix = "No cell may hold" if separator == "\t" else "Put quotation marks around a cell that holds"
        problem = f"the row has more cells than the header's {size}. {fix} {separator!r}."
        table.cells = source.without(table.cells, pl.col(str(size)).is_not_null(), problem).drop(str(size))
        table.headings.pop()
    return table


def _read_grid(source: Source, columns: Sequence[Column]) -> tuple[pl.DataFrame, str, int]:
    """The cells, the separator and the header's width. One more column holds whatever a row has beyond that."""
    lines = pl.concat(streams.line_tables(source))
    texts = lines["text"]
    separator, header = _layout(source, texts.head(HEADER_ROWS).str.head(_HEADER_CHARACTERS).to_list(), columns)
    size = max(1, len(header))
    streams.check_cells(source, size * len(texts), filled=int(texts.str.len_bytes().cast(pl.Int64).sum()))
    quoted = _is_quoted(source, texts, separator)
    return _quoted_grid(source, texts, separator, size) if quoted else _grid(lines, separator, size), separator, size


def has_header(source: Source, columns: Sequence[Column]) -> bool:
    """Whether plain text starts with two headings or more."""
    start = next(streams.chunks(source, 4096)).decode(errors="replace")
    return fit(_layout(source, start.splitlines()[:HEADER_ROWS], columns)[1], columns) > 1


def _layout(source: Source, top: list[str], columns: Sequence[Column]) -> tuple[str, list[str]]:
    """The separator that gives the best header, and that header. The file's extension breaks ties."""
    csv.field_size_limit(streams.MAX_LINE_BYTES)
    lines = [line.replace("\r", " ") + "\n" for line in top]
    layouts: dict[tuple[int, bool], tuple[str, list[str]]] = {}
    for separator in ",;\t|" if source.format == "csv" else "\t,;|":
        if any(separator in line for line in lines):
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
            header = rows[find_header(rows, columns)[0]]
            found, usual = fit(header, columns), usual_width(rows)
            # In plain text, "Paris, Texas" is one term.
            if len(header) > 1 and (found or (usual > 1 and (source.format != "text" or separator == "\t"))):
                layouts.setdefault((found, len(header) == usual), (separator, header))
    return layouts[max(layouts)] if layouts else (_UNPARTED, [])


def _is_quoted(source: Source, lines: pl.Series, separator: str) -> bool:
    """A quotation mark in a TSV is text, unless each one follows CSV's rules and some cell needs them."""
    marked = lines.filter(lines.str.contains('"', literal=True))
    literal = separator == "\t" or (separator == _UNPARTED and source.format != "csv")
    if marked.is_empty() or not literal:
        return not marked.is_empty()
    text = marked.str.join("\n")
    if not text.str.contains(rf'\A(?:(?:{_QUOTED}|[^"\t\n]*)(?:[\t\n]|\z))*\z').item():
        return False
    needed = text.str.extract_all(_QUOTED).explode().str.contains(r'(?s)^".*[",;\t\n].*"$').any()
    return needed or marked.str.contains(rf"^{_QUOTED}(?:\t{_QUOTED})+$").any()


def _grid(lines: pl.DataFrame, separator: str, size: int) -> pl.DataFrame:
    names = [*map(str, range(size + 1))]
    grid = lines.select(
        "line", pl.col("text").str.splitn(separator, size + 1).struct.rename_fields(names).struct.unnest()
    )
    grid = grid.with_columns(pl.col(names[-1]).str.strip_chars(f"{separator} "))
    return grid.with_columns(map(_unquoted, grid.drop("line")))


def _unquoted(cells: pl.Series) -> pl.Series:
    """A cell in quotation marks that doubles one inside them is quoted, whatever the other cells do."""
    at = cells.str.starts_with('"').arg_true()
    at = at.filter(cells.gather(at).str.contains(r'^"[^"]*(?:""[^"]*)+"$'))
    inner = cells.gather(at).str.slice(1).str.head(-1).str.replace_all('""', '"', literal=True)
    return cells.scatter(at, inner) if len(at) else cells


def _unguarded(cells: pl.Series) -> pl.Series:
    """Take off the apostrophe that keeps a spreadsheet from running text as a formula."""
    at = cells.str.starts_with("'").arg_true()
    return cells.scatter(at, cells.gather(at).str.replace(r"^'(\s*'*[=+@-])", "$1")) if len(at) else cells


def _quoted_grid(source: Source, lines: pl.Series, separator: str, size: int) -> pl.DataFrame:
    schema = pl.Schema({"line": pl.Int64(), **{str(at): pl.String() for at in range(size + 1)}})
    rows, parts = _quoted_rows(source, lines, separator, size), [schema.to_frame()]
    while batch := list(islice(rows, _BATCH_ROWS)):
        cells = zip_longest(*batch)
        parts.append(
            pl.DataFrame(
                [pl.Series(name, column, kind) for (name, kind), column in zip(schema.items(), cells, strict=False)]
            )
        )
    return pl.concat(parts, how="diagonal")


def _quoted_rows(source: Source, lines: pl.Series, separator: str, size: int) -> Iterator[tuple[int | str, ...]]:
    """Each row's line and cells. A quotation mark that is never closed costs only its own line."""
    start = 0  # the first line of the row that is being read

    def feed() -> Iterator[str]:
        blocks = (lines.slice(first, MAX_ROW_LINES).to_list() for first in range(start, len(lines), MAX_ROW_LINES))
        for at, line in enumerate(chain.from_iterable(blocks), start):
            if at - start >= MAX_ROW_LINES:
                return
            yield line + "\n"

    while start < len(lines):
        reader, first = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True), start
        try:
            for cells in reader:
                if len(cells) > size:
                    cells[size:] = ["".join(cells[size:])]
                yield start + 1, *cells
                start = first + reader.line_num
        except csv.Error:
            start += 1
            source.skip(
                'a quoted cell is not closed properly. Close it, and write "" for a quotation mark in it.', start
            )
