"""Timing, scratch databases and Markdown tables for the benchmarks."""

import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from glofin_graph.store.server import ManagedServer


class Stopwatch:
    def __init__(self):
        self.seconds = {}

    @contextmanager
    def __call__(self, name):
        """Time a block. Of several under one name, the fastest counts."""
        started = time.perf_counter()
        yield
        self.seconds[name] = min(time.perf_counter() - started, self.seconds.get(name, float("inf")))


@contextmanager
def fresh_home():
    with TemporaryDirectory() as folder:
        try:
            yield Path(folder)
        finally:
            ManagedServer(Path(folder)).stop()


def peak_gigabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def print_markdown(headings, rows, title=None):
    if title:
        print(f"### {title}\n")
    for row in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)


def time_command(home, *arguments):
    """Seconds and peak gigabytes of one `glofin` command, as a process of its own."""
    command, started = [sys.executable, "-m", "glofin_graph", *map(str, arguments)], time.perf_counter()
    with TemporaryFile("w+") as output:
        process = subprocess.Popen(command, env=os.environ | {"GLOFIN_HOME": str(home)}, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        assert status == 0, output.read()
    return time.perf_counter() - started, usage.ru_maxrss / 1e6
