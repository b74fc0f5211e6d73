"""Shows long steps: as bars on a terminal, and as one line each anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from glofin_graph.progress import Advance

if TYPE_CHECKING:
    from rich.progress import Progress


class Steps:
    def __init__(self) -> None:
        self._bars: Progress | None = None
        self._said: set[str] = set()

    @contextmanager
    def show(self, title: str, total: int | None) -> Iterator[Advance]:
        if not sys.stderr.isatty():
            if title not in self._said:
                print(f"{title}…", file=sys.stderr)
            self._said.add(title)
            yield lambda done: None
            return
        bars = self._bars = self._bars or _start_bars()
        task = bars.add_task(title, total=total)
        try:
            yield lambda done: bars.advance(task, done)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()
                self._bars = None


def _start_bars() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4)
    bars.start()
    return bars
