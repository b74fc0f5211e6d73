"""What every command shares: progress and errors on standard error, results on standard output."""

import json
import logging
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from typing import Annotated, Any

import typer

from glofin_graph import progress
from glofin_graph.errors import GlofinError, UsageError
from glofin_graph.plurals import many
from glofin_graph.workspace import Workspace

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Kb = Annotated[str, typer.Argument(metavar="KB", help="The name of a loaded KB.")]
Pool = Annotated[str | None, typer.Option("--pool", metavar="NAME", help="The pool of glosses, if several fit.")]

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SHOWN_SKIPPED = 20


@contextmanager
def session() -> Iterator[Workspace]:
    """A workspace whose steps show progress, and whose failures end the command with one message."""
    with reporting(), Workspace() as workspace:
        yield workspace


@contextmanager
def reporting() -> Iterator[None]:
    from glofin_graph.cli.steps import Steps

    handler, steps = logging.StreamHandler(_StandardError()), Steps()
    progress.log.addHandler(handler)
    progress.log.setLevel(logging.INFO)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # its retries end in an error that is reported below
    token = progress.listener.set(steps.show)
    try:
        yield
    except BrokenPipeError:
        raise
    except (GlofinError, OSError) as error:
        say(f"Error: {error}", err=True)
        raise typer.Exit(2 if isinstance(error, UsageError) else 1) from None
    except KeyboardInterrupt:
        say("Interrupted. Each step is stored whole or not at all.", err=True)
        raise typer.Exit(130) from None
    finally:
        progress.listener.reset(token)
        progress.log.removeHandler(handler)


class _StandardError:
    """Looks sys.stderr up at each write, because a progress bar replaces it."""

    def write(self, text: str) -> None:
        sys.stderr.write(text)


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo(printable(text), err=err)


def printable(value: object) -> str:
    """Users' text must not drive the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", "" if value is None else str(value))


def print_json(result: Any) -> None:
    def plain(value: Any) -> Any:
        if is_dataclass(value) and not isinstance(value, type):
            return asdict(value)
        return value.to_dicts() if hasattr(value, "to_dicts") else str(value)

    typer.echo(json.dumps(result, default=plain, ensure_ascii=False, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for at, heading in enumerate(headings):
        numeric = any(isinstance(row[at], int | float) for row in cells)
        table.add_column(Text(printable(heading)), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*(Text(printable(_formatted(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 120)
    with console.capture() as drawn:
        console.print(table)
    typer.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def print_loaded(loaded: Any) -> None:
    counts = ", ".join(many(count, what) for what, count in loaded.counts.items())
    say(f"{'Loaded' if loaded.changed else 'Unchanged:'} {loaded.name}{':' if loaded.changed else ','} {counts}.")
    for note in loaded.notes:
        say(f"  {note}")
    if loaded.skipped:
        say(f"  Skipped {many(len(loaded.skipped), 'bad records')} (--strict refuses the file, --json lists them all):")
        for error in loaded.skipped[:_SHOWN_SKIPPED]:
            say(f"    {error}")
    print_removed(loaded.removed)


def print_removed(removed: Sequence[str]) -> None:
    for outdated in removed:
        say(f"  Removed {outdated}, which this outdates.")


def _formatted(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return f"{cell:,}" if type(cell) is int else cell
