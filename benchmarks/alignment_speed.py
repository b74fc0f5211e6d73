"""Anatomy beside LogMap, in turns; and two generated ontologies of 100,000 classes.

python -m benchmarks.alignment_speed DATA_FOLDER LOGMAP_FOLDER
python -m benchmarks.alignment_speed DATA_FOLDER --large

LOGMAP_FOLDER holds logmap-matcher-4.0.jar, its java-dependencies and its parameters.txt.
"""

import gzip
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.alignment import figures, judged, read
from benchmarks.measuring import fresh_home, print_markdown, time_command, without_vectors
from glofin_graph import Workspace
from glofin_graph.kb.records import KnowledgeBase

TURNS = 3
CLASSES = 100_000


def timed(run):
    """Seconds on the clock, and of the command's own processor time, which leaves out Neo4j's."""
    started, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run()
    return time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def beside_logmap(data, logmap, home):
    folder, files = data / "oaei/anatomy", [home / "mouse.owl", home / "human.owl"]
    with Workspace(home) as workspace:
        for file in files:
            file.write_bytes(gzip.decompress((folder / f"{file.name}.gz").read_bytes()))
            workspace.load_kb(file.stem, file)

    def run_logmap():
        java = ["java", "--add-opens=java.base/java.lang=ALL-UNNAMED", "-jar", "logmap-matcher-4.0.jar"]
        arguments = ["MATCHER", *(f"file:{file}" for file in files), f"{home}/", "false"]
        subprocess.run([*java, *arguments], cwd=logmap, check=True, capture_output=True)

    def run_ours():
        time_command(home, "align", "mouse", "human", "-o", home / "ours.tsv")

    turns = []
    with without_vectors(home) as cache:
        run_ours()  # warms the server
        for _ in range(TURNS):
            shutil.rmtree(cache / "vectors")
            turns.append([timed(run) for run in (run_logmap, run_ours, run_ours)])
    theirs = pl.read_csv(home / "logmap2_mappings.txt", separator="|", has_header=False).rows()
    equal = [(left, right, "equivalent", sure) for left, right, _, sure, kind in theirs if kind == "CLS"]
    alignments = pl.DataFrame(equal, ["left", "right", "relation", "confidence"], orient="row"), read(home / "ours.tsv")
    f1 = [figures(judged(pairs, folder / "gold-mouse-human.tsv"))[2] for pairs in alignments]
    titles = "LogMap 4.0", "`align`, no vectors cached", "`align`, vectors cached"
    rows = [
        [title, *times, score]
        for title, times, score in zip(titles, np.median(turns, axis=0).tolist(), [*f1, f1[1]], strict=True)
    ]
    print_markdown(["Anatomy", "Seconds", "Processor seconds", "F1"], rows)


def large_ontologies(data):
    """Titles of Wikipedia in one random tree. Each side lacks a tenth of the leaves, and the right rewords a third."""
    rng, size = np.random.default_rng(0), CLASSES * 12 // 11
    titles = read(data / "wikipedia/glosses.tsv.gz")["title"].unique().sort().sample(size, seed=0)
    row, words = pl.int_range(size), pl.col("name").str.split(" ")
    classes = titles.to_frame("name").with_columns(
        id=pl.format("c{}", row),
        categories=pl.concat_list(pl.format("c{}", pl.Series(np.arange(size) // rng.integers(6, 10, size)))),
    )
    reworded = pl.when(row % 6 == 0).then(words.list.reverse().list.join(" ")).when(row % 6 == 1)
    right = classes.with_columns(name=reworded.then(pl.col("name") + " type").otherwise("name"))
    for side in classes, right:
        kept = side.filter(rng.permutation(np.arange(size) % 10 > 0) | (np.arange(size) <= size // 6))
        yield KnowledgeBase.build(kept, kept.rename({"categories": "parents"}))


def at_scale(data, home):
    with Workspace(home) as workspace:
        for name, kb in zip(("left", "right"), large_ontologies(data), strict=True):
            workspace.load_kb(name, kb)
    rows = []
    for title in "First run", "Vectors cached":
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        seconds, gigabytes = time_command(home, "align", "left", "right", "-o", home / "pairs.tsv")
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
        found = read(home / "pairs.tsv").filter(relation="equivalent")
        rows.append([title, seconds, used, gigabytes, found.height, 100 * (found["left"] == found["right"]).mean()])
    print_markdown(["100,000 classes", "Seconds", "Processor seconds", "GB", "Equivalences", "Precision"], rows)


if __name__ == "__main__":
    with fresh_home() as scratch:
        if sys.argv[2] == "--large":
            at_scale(Path(sys.argv[1]), scratch)
        else:
            beside_logmap(Path(sys.argv[1]), Path(sys.argv[2]), scratch)
