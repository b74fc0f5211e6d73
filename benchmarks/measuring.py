"""Timing, scratch databases and Markdown tables for the benchmarks."""

import os
import resource
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from huggingface_hub import constants

from glofin_graph.files import cache_folder
from glofin_graph.store.server.managed import ManagedServer

_REPORTING_MEMORY = """
import atexit, sys, glofin_graph.cli
atexit.register(lambda: sys.stderr.write(open("/proc/self/status").read()))
glofin_graph.cli.main()"""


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


@contextmanager
def without_vectors(home):
    """Commands get a cache of their own, which has the downloads and no sentence vectors. It is given as a folder."""
    own = home / "cache" / "glofin-graph"
    own.mkdir(parents=True)
    for kept in cache_folder().iterdir():
        if kept.name not in ("vectors", "linking"):
            (own / kept.name).symlink_to(kept)
    # Release 0.1.0 knows only the second variable, which would also move the hub's cache.
    with patch.dict(os.environ, GLOFIN_CACHE=str(own), XDG_CACHE_HOME=str(own.parent), HF_HOME=constants.HF_HOME):
        yield own


def peak_gigabytes(process="self"):
    """From /proc, because getrusage counts what the parent held when it forked."""
    return _peak(Path(f"/proc/{process}/status").read_text())


def _peak(status):
    return int(status.rpartition("VmHWM:")[2].split()[0]) / 1e6


def print_markdown(headings, rows, title=None):
    if title:
        print(f"### {title}\n")
    for row in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print(flush=True)


def time_command(home, *arguments, limits=None):
    """Seconds and peak gigabytes of one `glofin` command, as a process of its own under the given resource limits."""
    command, started = [sys.executable, "-P", "-c", _REPORTING_MEMORY, *map(str, arguments)], time.perf_counter()
    environment = os.environ | {"GLOFIN_HOME": str(home)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as run:
        for kind, limit in (limits or {}).items():
            resource.prlimit(run.pid, kind, (limit, limit))
        errors = run.communicate()[1]
    assert run.returncode == 0, errors.partition("Name:\t")[0]
    return time.perf_counter() - started, _peak(errors)
