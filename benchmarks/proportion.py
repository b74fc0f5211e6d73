"""Whether cost follows the job: large pools, repeated runs, large neighbours, and other checkouts.

python -m benchmarks.proportion DATA_FOLDER pools
python -m benchmarks.proportion DATA_FOLDER again
python -m benchmarks.proportion DATA_FOLDER beside
python -m benchmarks.proportion DATA_FOLDER checkouts SIZE FOLDER…
"""

import os
import sys
from pathlib import Path
from unittest.mock import patch

from benchmarks.commands import sources
from benchmarks.data_sets import WIKIPEDIA, write_large_pool
from benchmarks.measuring import fresh_home, peak_gigabytes, print_markdown, time_command, without_vectors
from glofin_graph.store.server.managed import ManagedServer

REPEATS = 3


def server_gigabytes(home):
    return peak_gigabytes(ManagedServer(home).process().pid)


def pools(data):
    """Neo4j's Movies graph against the Wikipedia pool, and against pools 10 and 19 times as large."""
    rows = []
    for times in 1, 10, 19:
        with fresh_home() as home:
            write_large_pool(data, times, home / "pool.tsv")
            time_command(home, "load", "kb", "movies", data / "graphs/movies")
            load = time_command(home, "load", "glosses", "pool", home / "pool.tsv")
            first, *later = (time_command(home, "match", "movies") for _ in range(1 + REPEATS))
            rows.append([f"{times}×", *load, first[0], *min(later), server_gigabytes(home)])
    print_markdown(["Pool", "`load`, s", "GB", "First `match`, s", "Later, s", "GB", "The server's GB"], rows)


def again(data):
    """NELL and Freebase, with the server running and the vectors cached."""
    with fresh_home() as home:
        time_command(home, "db", "start")
        kbs = "--kb", data / "nell", "--kb", data / "freebase"
        first, second = (
            time_command(home, "run", *kbs, "--glosses", data / WIKIPEDIA, "--out", home / "out")[0] for _ in range(2)
        )
    print_markdown(["First `run`, s", "Again, s", "Ratio"], [[first, second, f"{second / first:.2f}"]])


def beside(data):
    """The example in a store of its own, and in turns beside a KB and a pool of the paper's size."""
    with fresh_home() as alone, fresh_home() as crowded:
        large, _, pool = sources(data, "paper", crowded)
        (large / "relations.tsv").unlink()
        for command in f"load kb large {large}", f"load glosses many {pool}", "match large --method nb":
            time_command(crowded, *command.split())
        kb, other, glosses = sources(data, "example", alone)
        commands = [
            *(
                f"load kb a {kb}",
                f"load kb b {other}",
                f"load glosses p {glosses}",
                "match a --pool p",
                "match b --pool p",
            ),
            *(
                "align a b",
                f"report a b -o {alone}/r.html",
                "show a crane",
                "explain a crane",
                f"export a -o {alone}/m.tsv",
            ),
            *("query entities-without-gloss -p kb=a", "query doubtful-matches -p kb=a"),
            *("drop kb a", "drop kb b", "drop glosses p"),
        ]
        seconds = {(command, home): [] for command in commands for home in (alone, crowded)}
        for _ in range(REPEATS):
            for (command, home), turns in seconds.items():
                turns.append(time_command(home, *command.split())[0])
    rows = [
        [" ".join(each.split()[:3]), *(f"{min(seconds[each, home]):.2f}" for home in (alone, crowded))]
        for each in commands
    ]
    print_markdown(["Seconds", "Alone", "Beside"], rows)


def checkouts(data, size, *folders):
    """`match` by the code in each folder, first with no vectors cached. Each gets a new store."""
    rows = []
    for folder in folders:
        with fresh_home() as home, without_vectors(home), patch.dict(os.environ, PYTHONPATH=folder):
            kb, _, pool = sources(data, size, home)
            for kind, name, path in ("kb", "a", kb), ("glosses", "p", pool):
                time_command(home, "load", kind, name, path)
            cold, warm = (time_command(home, "match", "a") for _ in range(2))
            rows.append([Path(folder).name, cold[0], warm[0], max(cold[1], warm[1]), server_gigabytes(home)])
            print(rows[-1], file=sys.stderr)
    print_markdown(["Checkout", "First `match`, s", "Vectors cached, s", "GB", "The server's GB"], rows)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (pools, again, beside, checkouts)}
    sections[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
