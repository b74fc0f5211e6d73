"""What a reader returns, and when bad records are too many to skip."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from glofin_graph.errors import InputError
from glofin_graph.readers.options import ReadOptions

FEW = 20  # this many bad records may be skipped in any file that has more good ones
FEW_SHARE = 0.1
_HOPELESS = 10_000  # a file that starts with this many bad records is not read to its end


@dataclass(frozen=True)
class Reading[Records]:
    records: Records
    skipped: list[InputError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    """What is stored beside the records, for exports that fit the source."""


@dataclass
class Source:
    """One file that is being read, with the bad records met in it so far."""

    path: Path
    options: ReadOptions
    format: str
    skipped: list[InputError] = field(default_factory=list)
    sheet: str | None = None  # which of the file's several tables; they all share `skipped`
    frame: Any = None  # the table itself, if it is in memory

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(self.path, f"in {self.sheet!r}, {problem}" if self.sheet else problem, line)

    def skip(self, problem: str, line: int | None) -> None:
        if self.options.strict:
            raise self.error(problem, line)
        self.skipped.append(self.error(problem, line))
        if len(self.skipped) >= _HOPELESS and line is not None and len(self.skipped) > line // 2:
            raise self._refusal(f"of the first {line:,} lines")

    def without(self, rows: pl.DataFrame, bad: pl.Expr, problem: pl.Expr | str) -> pl.DataFrame:
        """Skip the `bad` rows of a table that has a `line` column, and perhaps the name of each row's `sheet`."""
        said = pl.lit(problem) if isinstance(problem, str) else problem
        if "sheet" in rows.columns and not self.sheet:
            said = pl.concat_str(pl.format("in '{}', ", "sheet"), said, ignore_nulls=True)
        found = rows.filter(bad).select("line", problem=said)
        if found.is_empty():
            return rows
        for line, text in found.iter_rows():
            self.skip(text, line)
        return rows.remove(bad)

    def finish(self, good: int) -> None:
        """Refuse the file unless its bad records are few beside the `good` ones."""
        self.skipped.sort(key=lambda error: error.line or 0)
        bad = len(self.skipped)
        if bad and (bad >= good or bad > max(FEW, FEW_SHARE * (bad + good))):
            raise self._refusal(f"of {bad + good:,} records")

    def _refusal(self, among: str) -> InputError:
        first = self.skipped[0]
        problem = f"{first.problem} Too much of the file is bad: {len(self.skipped):,} {among}."
        return InputError(self.path, problem, first.line)


def refuse(path: Path | Sequence[Path], rows: pl.DataFrame, wrong: pl.Expr, problem: str) -> None:
    """Raise at the `line` of the first wrong row, whose cells fill the braces of `problem`.

    Given several paths, the row's `doc` says which is its own.
    """
    for row in rows.filter(wrong).head(1).iter_rows(named=True):
        raise InputError(path if isinstance(path, Path) else path[row["doc"]], problem.format(**row), row["line"])


def counted(number: int, one: str, many: str) -> list[str]:
    """A note about `number` things, or none about none."""
    return [f"{number:,} {one if number == 1 else many}"] if number else []


def listed(items: Sequence[str], most: int = 8) -> str:
    """'a, b and 3 more'."""
    return ", ".join(items) if len(items) <= most + 1 else f"{', '.join(items[:most])} and {len(items) - most:,} more"
