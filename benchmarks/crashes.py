"""Kills a command, or Neo4j under it, at random moments, and checks that the store is left whole.

python -m benchmarks.crashes [TRIALS]
"""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from functools import cache

import polars as pl

from benchmarks.data_sets import accept_all, write_sentences
from benchmarks.graph_state import dump, graph_state, restore
from benchmarks.measuring import fresh_home, print_markdown
from glofin_graph import Workspace
from glofin_graph.files import bundled
from glofin_graph.readers.tables.any_format import read_table
from glofin_graph.reports.tables import write_table
from glofin_graph.store.server.managed import ManagedServer

COMMANDS = {
    "load": "load kb a changed.tsv --replace",
    "match": "match a --method nb --flat",
    "align": "align b a -o out.tsv",
    "review": "review import a second.tsv",
    "link": "link a documents.conllu --method paper --retrain -o out.tsv",
    "drop": "drop kb a",
    "load, with facts": "load kb a related --replace",
    "load, from documents": "load glosses found --documents book.txt --for a",
    "match, indexing": "match a --method vmf",
    "align, no pool": "align a b --no-pool -o out.tsv",
    "review, pairs": "review import pairs.tsv",
}
INDEXING_ANY_POOL = "from glofin_graph.verbs import titles; titles.LEAST_INDEXED = titles.GLOSSES_PER_NAME = 0"
LEFTOVERS = """MATCH (node:GlofinIndex|GlofinTable)
    WHERE NOT EXISTS { (:GlofinRecord {id: coalesce(node.run, node.load), state: 'current'}) } RETURN node.part"""
EARLIER_FILE = "the earlier export"
ROWS = 800


class Crashes:
    """A store with two matched KBs, an alignment and decisions, to which each trial returns."""

    def __init__(self, home, folder):
        self.home, self.folder, self.out = home, folder, folder / "out.tsv"
        example = bundled("examples") / "wordnet"

        def part(name, columns):
            return read_table(example / name, columns).sort(columns[1]).head(ROWS).select(columns)

        kbs = [part(f"{kb}/entities.tsv", ["id", "name", "aliases", "categories"]) for kb in ("taxonomy", "topics")]
        tables = {"a": kbs[0], "b": kbs[1], "changed": kbs[0][1:], "pool": part("glosses.tsv", ["id", "title", "text"])}
        for name, table in tables.items():
            write_table(table, folder / f"{name}.tsv")
        write_sentences(kbs[0]["name"], folder / "documents.conllu")
        ids = kbs[0]["id"]
        write_table(kbs[0].with_columns(year=1900), folder / "related/entities.tsv")
        write_table(
            ids.to_frame("subject").with_columns(relation=pl.lit("near"), object=ids.reverse()),
            folder / "related/relations.tsv",
        )
        sentences = (
            f"The {title} is a {text}." for title, text in tables["pool"].head(100).select("title", "text").rows()
        )
        (folder / "book.txt").write_text("\n\n".join(sentences))
        with Workspace(home) as workspace:
            workspace.run([folder / "a.tsv", folder / "b.tsv"], folder / "pool.tsv", folder, method="nb")
            for sheet in folder / "first.tsv", folder / "second.tsv":
                workspace.review_export("a", sheet, limit=50)
                accept_all(sheet)
                if sheet.stem == "first":
                    workspace.review_import("a", sheet)
            workspace.align("a", "b")
            workspace.review_export("a", folder / "pairs.tsv", aligned_with="b", limit=5)
            accept_all(folder / "pairs.tsv")
            self.start, self.before = dump(workspace), graph_state(workspace)
        self.rehearsal = cache(self._rehearse)

    def trial(self, name, victim, moment):
        """`moment`, from 0 to 1, is within the time that the command holds the write lock. Returns the state left."""
        after, written, seconds = self.rehearsal(name)
        process = self._begin(name)
        time.sleep(moment * seconds)
        if victim == "Neo4j":
            ManagedServer(self.home).process().kill()
        else:
            process.send_signal(signal.SIGKILL if victim == "command" else signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
        assert "Traceback" not in errors, errors
        assert self.out.read_text() in (EARLIER_FILE, written), f"{name} left another file"
        with Workspace(self.home) as workspace:
            assert workspace.contents()
        with Workspace(self.home) as workspace:
            state = graph_state(workspace)
            # A review stores its decisions and removes the alignment in one step, and aligns in a second.
            decided = [row for row in after if '"ALIGNED_WITH"' not in row] if name.startswith("review") else after
            assert state in (self.before, decided, after), f"{name} left a mixed state: {victim} stopped at {moment}"
            assert not workspace.query(LEFTOVERS)
            assert state == after or process.returncode, "the command claimed a success that is not stored"
            assert workspace.match("b", "pool", method="nb").matched_glosses
        return "earlier" if state == self.before else "new"

    def _rehearse(self, name):
        process = self._begin(name)
        started = time.perf_counter()
        assert process.communicate() and process.returncode == 0
        seconds = time.perf_counter() - started
        with Workspace(self.home) as workspace:
            after = graph_state(workspace)
        assert after != self.before
        return after, self.out.read_text(), seconds

    def _begin(self, name):
        self.out.write_text(EARLIER_FILE)
        program = f"{INDEXING_ANY_POOL if 'indexing' in name else ''}\nfrom glofin_graph.cli import main; main()"
        with Workspace(self.home) as workspace:
            restore(workspace, self.start)
            process = subprocess.Popen(
                [sys.executable, "-c", program, *COMMANDS[name].split()],
                cwd=self.folder,
                env=os.environ | {"GLOFIN_HOME": str(self.home)},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            )
            locked = "SHOW TRANSACTIONS YIELD metaData WHERE metaData.glofin = 'lock' RETURN 1"
            while process.poll() is None and not workspace.query(locked):
                time.sleep(0.01)
        return process


def main(trials="100"):
    rng, results = random.Random(0), Counter()
    with fresh_home() as home:
        crashes = Crashes(home, home)
        for number in range(int(trials)):
            name, victim = list(COMMANDS)[number % len(COMMANDS)], "Neo4j" if rng.random() < 0.25 else "command"
            results[name, victim, crashes.trial(name, victim, rng.random())] += 1
    cases = [(victim, state) for victim in ("command", "Neo4j") for state in ("earlier", "new")]
    rows = [[name, *(results[name, *case] for case in cases)] for name in COMMANDS]
    print_markdown(["Command", *(f"{victim} killed: {state} state" for victim, state in cases)], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
