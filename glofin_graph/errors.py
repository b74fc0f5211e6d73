"""The failures that users can fix. Each message names the cause and the fix."""

from pathlib import Path


class GlofinError(Exception):
    """Any failure that is not a bug in glofin-graph."""


class UsageError(GlofinError):
    """The call is wrong: an unknown name, or options that do not go together."""


class InputError(GlofinError):
    """A file cannot be used."""

    def __init__(self, path: Path | str, problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        return f"{self.path}{'' if self.line is None else f', line {self.line}'}: {self.problem}"


class StoreError(GlofinError):
    """Neo4j cannot be reached, or what it holds forbids the change."""
