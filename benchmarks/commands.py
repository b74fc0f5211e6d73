"""Every command and API verb at several sizes, with peak memory.

python -m benchmarks.commands DATA_FOLDER [example nell tenth paper]
"""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from benchmarks.data_sets import WIKIPEDIA, accept_all, generate, with_facts, write_sentences
from benchmarks.measuring import Stopwatch, fresh_home, peak_gigabytes, print_markdown, time_command
from glofin_graph import Workspace
from glofin_graph.files import bundled
from glofin_graph.readers import read_kb
from glofin_graph.reports.tables import write_table
from glofin_graph.store.connection import Connection
from glofin_graph.store.server.managed import ManagedServer
from glofin_graph.verbs.query import browser_queries

SIZES = ("example", "nell", "paper")
BARE_TYPER = "import typer; typer.run(lambda name: None)"


class Timings:
    """`commands` holds each job's seconds and peak GB as a command, and `verbs` its seconds through the API."""

    def __init__(self, home, workspace):
        self.home, self.workspace, self.commands, self.verbs = home, workspace, {}, Stopwatch()

    def __call__(self, job, command, verb=None, between=None):
        """`between` undoes the command, so that the verb has the same work to do."""
        self.commands[job] = time_command(self.home, *command.split())
        if between:
            between()
        if verb:
            self.verb(job, verb)
        print(job, self.cell(job), f"{self.commands[job][1]:.1f} GB", file=sys.stderr)

    def verb(self, job, call):
        with self.verbs(job):
            call()

    def cell(self, job):
        verb = self.verbs.seconds.get(job)
        return f"{self.commands[job][0]:.1f}" + (f" ({verb:.{1 + (verb < 1)}f})" if verb else "")


def sources(data, size, folder):
    """The KB to time, a second to align it with, and the pool."""
    if size == "example":
        return [bundled("examples") / "wordnet" / name for name in ("taxonomy", "topics", "glosses.tsv")]
    if size == "nell":
        return data / "nell", data / "freebase", data / WIKIPEDIA
    kb, pool = generate(data, {"tenth": 0.1, "paper": 1}[size])
    kb = with_facts(kb)
    years = kb.properties.select(id="entity", year="value")
    tables = {
        "entities": kb.entities.select("id", "name", "categories").join(years, on="id", how="left"),
        "categories": kb.categories.select("id", "name", "parents"),
        "mutex": kb.mutex,
        "relations": kb.relations,
    }
    for name, table in tables.items():
        write_table(table, folder / "generated" / f"{name}.tsv")
    write_table(pool.glosses.select("id", "title", "text"), folder / "pool.tsv")
    return folder / "generated", data / "freebase", folder / "pool.tsv"


def main_job(timed, kb, other, pool):
    w, out = timed.workspace, timed.home / "out"
    timed("db start", "db start")
    w.load_kb("b", other)

    def drop(kind, name):
        return lambda: timed.verb(f"drop {kind}", lambda: w.drop(kind, name))

    timed("load kb", f"load kb a {kb}", lambda: w.load_kb("a", kb), between=drop("kb", "a"))
    timed("load glosses", f"load glosses p {pool}", lambda: w.load_glosses("p", pool), between=drop("glosses", "p"))
    timed("load kb, unchanged", f"load kb a {kb}", lambda: w.load_kb("a", kb))
    w.run({"a": kb, "b": other}, {"p": pool}, out)  # also caches the sentence vectors
    timed(
        "run, files unchanged",
        f"run --kb a={kb} --kb b={other} --glosses p={pool} --out {out}",
        lambda: w.run({"a": kb, "b": other}, {"p": pool}, out),
    )
    timed("match --method nb", "match a --method nb", lambda: w.match("a", method="nb"))
    timed("match", "match a", lambda: w.match("a"))


def results(timed, book):
    w, home = timed.workspace, timed.home
    matches = w.matches("a")
    gloss, name = matches["gloss"][0], matches["name"].filter(~matches["name"].str.contains(r"\W"))[0]
    write_table(matches.head(1000).select("gloss", entities="entity"), home / "gold.tsv")
    timed("export", f"export a -o {home}/m.tsv", lambda: w.export("a", home / "m.tsv"))
    timed("export --rows", f"export a -o {home}/r.tsv --rows", lambda: w.export("a", home / "r.tsv", rows=True))
    timed("export, Turtle", f"export a -o {home}/d.ttl", lambda: w.export("a", home / "d.ttl"))
    timed("evaluate", f"evaluate a --gold {home}/gold.tsv", lambda: w.evaluate("a", home / "gold.tsv"))
    timed("align --no-pool", "align a b --no-pool", lambda: w.align("a", "b", no_pool=True))
    timed("align", f"align a b -o {home}/a.tsv", lambda: w.align("a", "b", home / "a.tsv"))
    timed("report", f"report a b -o {home}/r.html", lambda: w.report(["a", "b"], home / "r.html"))
    timed("ontology", "ontology a", lambda: w.ontology("a"))
    timed("show", f"show a {name}", lambda: w.show("a", name))
    timed("explain", f"explain a {gloss}", lambda: w.explain("a", gloss))
    timed("list", "list", w.contents)
    timed("faults", "faults a", lambda: w.faults("a"))
    timed("query figure-1", f"query figure-1 -p name={name}", lambda: w.query("figure-1", {"name": name}))
    timed("review export", f"review export a {home}/s.tsv", lambda: w.review_export("a", home / "t.tsv"))

    documents = home / "d.conllu"
    write_sentences(matches["name"].head(200), documents)
    timed("link, the first", f"link a {documents} -o {home}/l.tsv")
    linked = w.link("a", documents).links["entity"].drop_nulls()[0]
    timed("link, 200 sentences", f"link a {documents} -o {home}/l.tsv", lambda: w.link("a", documents))
    timed("profile", f"profile a {linked}", lambda: w.profile("a", linked))
    slowest_query = max((time_query(w, name), name) for name in browser_queries())
    print("The slowest Browser query: {:.2f} s, {}".format(*slowest_query), file=sys.stderr)
    accept_all(home / "s.tsv")
    timed("review import", f"review import a {home}/s.tsv", lambda: w.review_import("a", home / "s.tsv"))
    timed(
        "load glosses --documents",
        f"load glosses d --documents {book} --for a",
        lambda: w.load_glosses("d", documents=book, for_kb="a"),
        between=lambda: w.drop("glosses", "d"),
    )
    w.drop("glosses", "d")
    timed("drop kb", "drop kb a")
    return slowest_query[0]


def time_query(workspace, name):
    times = Stopwatch()
    for _ in range(2):
        with times(name):
            workspace.query(name)
    return times.seconds[name]


def own_graph(timed, kb):
    """The same entities as the nodes of a second server."""
    w = timed.workspace
    with fresh_home() as home, closing(Connection(ManagedServer(home).start())) as graph, graph.session() as session:
        for rows in read_kb([kb]).records.entities.iter_slices(10_000):
            session.run("UNWIND $rows AS row CREATE (n:Thing) SET n = row", rows=rows.to_dicts()).consume()
        os.environ["NEO4J_PASSWORD"], uri = graph.address.password, graph.address.uri
        load = f"load kb c --from {uri} --category-property categories"
        timed("load kb --from", load)
        timed("load kb --from, unchanged", load, lambda: w.load_graph("c", uri, category_property="categories"))
        w.match("c", method="nb")

        def undo():
            timed("writeback --undo", "writeback c --property about --undo")

        timed("writeback", "writeback c --property about", lambda: w.writeback("c", "about"), between=undo)


def measure(data, size):
    """The timings, the slowest Browser query's, and the server's peak GB."""
    with fresh_home() as home, Workspace(home) as workspace:
        timed, (kb, other, pool) = Timings(home, workspace), sources(data, size, home)
        main_job(timed, kb, other, pool)
        slowest_query = results(timed, data / "psychology/docs.jsonl.gz")
        own_graph(timed, kb)
        timed("drop glosses", "drop glosses p")
        server = peak_gigabytes(ManagedServer(home).process().pid)
        workspace.close()
        timed("db stop", "db stop")
        return timed, slowest_query, server


def time_help():
    times = Stopwatch()
    for _ in range(5):
        for name, program in ("bare", ["-c", BARE_TYPER]), ("glofin", ["-m", "glofin_graph"]):
            with times(name):
                subprocess.run([sys.executable, *program, "--help"], check=True, capture_output=True)
    ours, bare = times.seconds["glofin"], times.seconds["bare"]
    print(f"`glofin --help`: {ours:.2f} s, {ours / bare:.1f}× a bare Typer program's.\n")


def main(data, *sizes):
    time_help()
    sizes = sizes or SIZES
    timings, queries, servers = zip(*(measure(Path(data), size) for size in sizes), strict=True)
    rows = [
        [f"`{job}`", *(timed.cell(job) for timed in timings), max(timed.commands[job][1] for timed in timings)]
        for job in timings[0].commands
    ]
    rows.append(["The slowest Browser query", *(f"{seconds:.2f}" for seconds in queries), ""])
    rows.append(["The server's peak GB", *servers, ""])
    print_markdown(["Seconds as a command (as a verb)", *sizes, "Peak GB"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
