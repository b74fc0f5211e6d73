"""The linker's speed: a sweep, two workers against one, ten times the corpus, and raw text against the parser alone.

python -m benchmarks.linking_speed DATA_FOLDER [sweep | cluster | growth | text | article]
"""

import gzip
import json
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from scipy.sparse import csr_array

from benchmarks.data_sets import PAPER_GLOSSES, generate, write_sentences
from benchmarks.linking import load
from benchmarks.measuring import Stopwatch, fresh_home, peak_gigabytes, print_markdown
from glofin_graph import Workspace, parallel
from glofin_graph.linking.corpus import Corpus
from glofin_graph.linking.evidence.meanings import Meanings
from glofin_graph.linking.index import KbIndex
from glofin_graph.linking.linker import Linker
from glofin_graph.linking.methods import JOINT, PAPER
from glofin_graph.linking.proposals import UnknownNames
from glofin_graph.readers import read_kb
from glofin_graph.readers.documents import spacy_trees as parsing
from glofin_graph.readers.documents.shards import read_documents
from glofin_graph.reports.links import write_links
from glofin_graph.reports.tables import write_table
from glofin_graph.text.vectors import Encoder

PASSES = 10  # over semcor in one timed sweep, so that it is a sweep of a corpus ten times as long
REPEATS = 3
PARSER_ALONE = """
import gzip, json, sys, spacy
texts = (part for line in gzip.open(sys.argv[2]) for part in json.loads(line)["text"].split("\\n\\n"))
for parsed in spacy.load(sys.argv[1], exclude=sys.argv[4:]).pipe(texts, batch_size=int(sys.argv[3])):
    pass
"""


@contextmanager
def on_cores(count):
    """Threads and processes that start inside inherit the limit."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@contextmanager
def trained(index, shards, method):
    """A linker whose sweeps read the corpus PASSES times, and the counts of its first sweeps."""
    with TemporaryDirectory() as folder:
        engine = Linker(index, method, Corpus(Path(folder)))
        engine.read(shards, Meanings(index, Encoder()))
        counts = csr_array((index.entities.height + 1, len(engine.corpus.features)), dtype=int)
        for seed in range(REPEATS):
            counts = engine.sweep(counts, method.first_sampler, seed, method is JOINT)
        once = engine.corpus.batches
        engine.corpus.batches = lambda: chain.from_iterable(once() for _ in range(PASSES))
        yield engine, counts


def sweep(data):
    """Each timing holds the estimate, the reading of the batches from disk, the map step and the reduce step."""
    index, shards = load(data, "semcor")
    samplers = {
        JOINT: {JOINT.sampler: "joint"},
        PAPER: {
            PAPER.first_sampler: "paper, alias candidates",
            PAPER.sampler: "paper, also every entity already mentioned",
        },
    }
    rows = []
    for method, titles in samplers.items():
        with trained(index, shards, method) as (engine, counts):
            for sampler, title in titles.items():
                times = Stopwatch()
                for cores in (1, 2) * (1 if sampler is PAPER.sampler else REPEATS):
                    with on_cores(cores), times(cores):
                        engine.sweep(counts, sampler, 0, method is JOINT)
                one, two = (PASSES * engine.corpus.phrases / times.seconds[cores] for cores in (1, 2))
                rows.append([title, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}×"])
    print_markdown(["Sweep of semcor, mentions a second", "1 thread", "2 threads", "Gain"], rows)


def local_cluster(workers):
    """A scheduler and worker processes on free ports of the loopback interface, with no dashboard."""
    from distributed import LocalCluster

    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        host="127.0.0.1", dashboard_address=None, n_workers=workers, threads_per_worker=1, scheduler_kwargs=scheduler
    )


def cluster(data):
    """The scheduler and the client share the machine with the workers, which have one thread each."""
    index = KbIndex.of(read_kb([data / "baseball/kb"]).records)
    times = Stopwatch()
    titles = "baseball from raw text, paper, all steps", f"one joint sweep of semcor × {PASSES}"
    with TemporaryDirectory() as folder, trained(*load(data, "semcor"), JOINT) as (engine, counts):
        warm_up = Path(folder, "few.jsonl")
        with gzip.open(data / "baseball/docs.jsonl.gz") as lines:
            warm_up.write_bytes(b"".join(lines.readlines()[:60]))
        for workers in (1, 2):
            with local_cluster(workers) as local, parallel.using(local.scheduler_address):
                whole_run(index, warm_up, PAPER)
                with times((titles[0], workers)):
                    whole_run(index, data / "baseball/docs.jsonl.gz", PAPER)
                for _ in range(REPEATS):
                    with times((titles[1], workers)):
                        engine.sweep(counts, JOINT.sampler, 0, True)
    pairs = {title: (times.seconds[title, 1], times.seconds[title, 2]) for title in titles}
    rows = [[title, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}×"] for title, (one, two) in pairs.items()]
    print_markdown(["Seconds on Dask", "1 worker", "2 workers", "Gain"], rows)


def whole_run(index, documents, method):
    with TemporaryDirectory() as folder:
        engine = Linker(index, method, Corpus(Path(folder)))
        engine.read(read_documents([documents]), Meanings(index, Encoder()))
        _, fitted = engine.learn()
        write_links(engine.links(fitted, UnknownNames(fitted.votes)), Path(folder, "links.tsv"))


def copies_of_gum(data, copies):
    """Runs in a process of its own, for its peak memory. A first pass loads the code and fills the vector cache."""
    index, source = KbIndex.of(read_kb([data / "gum/kb"]).records), data / "gum/docs.conllu.gz"
    whole_run(index, source, JOINT)
    text = gzip.decompress(source.read_bytes()).decode()
    with TemporaryDirectory() as folder, Path(folder, "copies.conllu").open("w", encoding="utf-8") as file:
        for copy in range(copies):
            file.write(text.replace("# newdoc id = ", f"# newdoc id = {copy}"))
        file.flush()
        started = time.perf_counter()
        whole_run(index, Path(file.name), JOINT)
        seconds = time.perf_counter() - started
    return copies * sum(line[:1].isdigit() for line in text.splitlines()), seconds, peak_gigabytes()


def growth(data):
    rows = []
    for copies in (3, 30):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            rows.append(process.submit(copies_of_gum, data, copies).result())
    table = [[f"{words:,}", seconds, f"{seconds / rows[0][1]:.1f}×", f"{peak:.2f}"] for words, seconds, peak in rows]
    print_markdown(["Words of CoNLL-U, joint", "Seconds", "Against the first", "Peak memory, GB"], table)


def text(data):
    """Whole commands, with the same spaCy components. Neo4j has just started, and may use any core."""
    documents, times = data / "baseball/docs.jsonl.gz", Stopwatch()
    with fresh_home() as home:
        with Workspace(home) as workspace:
            workspace.load_kb("baseball", data / "baseball/kb")
        parser = [parsing.model_name(None), documents, str(parsing.BATCH_PARAGRAPHS), *parsing.UNUSED_COMPONENTS]
        glofin = Path(sys.executable).with_name("glofin")
        link = [glofin, "link", "baseball", documents, "--method", "paper", "--retrain", "-o", home / "links.tsv"]
        commands = {
            "spaCy's parse alone": (1, [sys.executable, "-c", PARSER_ALONE, *parser]),
            "glofin link --method paper, one core": (1, link),
            "the same on two cores": (2, link),
        }
        for title, (cores, command) in commands.items():
            with on_cores(cores), times(title):
                subprocess.run(command, check=True, capture_output=True, env=os.environ | {"GLOFIN_HOME": str(home)})
    with gzip.open(documents) as lines:
        words = sum(len(json.loads(line)["text"].split()) for line in lines)
    alone = times.seconds["spaCy's parse alone"]
    rows = [[title, spent, f"{words / spent:,.0f}", f"{spent / alone:.2f}×"] for title, spent in times.seconds.items()]
    print_markdown([f"baseball, {words:,} words", "Seconds", "Words a second", "Against the parse"], rows)


def article(data):
    """Parsed articles of 200 and of 20 names, against a KB of the paper's size."""
    entities = generate(data)[0].entities
    times, glofin = Stopwatch(), Path(sys.executable).with_name("glofin")
    with fresh_home() as home, Workspace(home) as workspace:
        write_table(entities["id", "name", "aliases", "categories"], home / "entities.tsv")
        for name, size, seed in ("long", 200, 0), ("short", 20, 0), ("new", 200, 1):
            write_sentences(entities["name"].head(PAPER_GLOSSES).sample(size, seed=seed), home / f"{name}.conllu")
        workspace.load_kb("large", home / "entities.tsv")

        def command(title, name="long"):
            arguments = [glofin, "link", "large", home / f"{name}.conllu", "-o", home / "links.tsv"]
            with times(title):
                subprocess.run(arguments, check=True, capture_output=True, env=os.environ | {"GLOFIN_HOME": str(home)})

        for title in ["The first command"] + ["A further command"] * REPEATS:
            command(title)
        command("A command on names that it has not met", "new")
        workspace.query("CREATE (:Note)", write=True)
        command("The first command after a write")
        for name in ["long", "short"] * REPEATS:
            with times(f"A further call in Python, {name}"):
                workspace.link("large", home / f"{name}.conllu")
    rows = [[title, f"{seconds:.3f}"] for title, seconds in times.seconds.items()]
    print_markdown([f"One article, {entities.height:,} entities", "Seconds"], rows)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (sweep, cluster, growth, text, article)}
    for name in sys.argv[2:] or sections:
        sections[name](Path(sys.argv[1]))
