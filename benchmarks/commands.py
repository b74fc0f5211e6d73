"""Every command and API verb at four sizes, with peak memory, and on KBs of awkward shapes.

python -m benchmarks.commands DATA_FOLDER [example nell tenth paper shapes]
"""

import resource
import subprocess
import sys
from pathlib import Path

import polars as pl

from benchmarks.data_sets import WIKIPEDIA, generate
from benchmarks.measuring import Stopwatch, fresh_home, peak_gigabytes, print_markdown, time_command
from glofin_graph import Workspace
from glofin_graph.files import bundled
from glofin_graph.readers.tables import read_table
from glofin_graph.reports.tables import write_table
from glofin_graph.store.server import ManagedServer
from glofin_graph.verbs.query import browser_queries

BARE_TYPER = "import typer; typer.run(lambda name: None)"


def sources(data, size, folder):
    """The KB to time, a second to align it with, and the pool."""
    if size == "example":
        return [bundled("examples") / "wordnet" / name for name in ("taxonomy", "topics", "glosses.tsv")]
    if size == "nell":
        return data / "nell", data / "freebase", data / WIKIPEDIA
    kb, pool = generate(data, {"tenth": 0.1, "paper": 1}[size])
    for name in "entities", "categories", "mutex":
        write_table(getattr(kb, name), folder / "generated" / f"{name}.tsv")
    write_table(pool.glosses, folder / "pool.tsv")
    return folder / "generated", data / "freebase", folder / "pool.tsv"


def measure(data, size):
    """{job: (seconds as a command, seconds as a verb, the command's peak GB)}, and the server's peak GB."""
    results = {}
    with fresh_home() as home, Workspace(home) as w:
        kb, other, pool = sources(data, size, home)
        w.load_kb("b", other)

        def both(job, command, verb=None):
            seconds, memory = time_command(home, *command.format(home=home).split())
            times = Stopwatch()
            if verb:
                with times(job):
                    verb()
            results[job] = seconds, times.seconds.get(job), memory
            print(size, job, results[job], file=sys.stderr)

        both("load kb", f"load kb a {kb}")
        both("load glosses", f"load glosses p {pool}")
        both("load kb, unchanged", f"load kb a {kb}", lambda: w.load_kb("a", kb))
        both("match --method nb", "match a --method nb", lambda: w.match("a", method="nb"))
        both("match, first time", "match a")
        both("match", "match a", lambda: w.match("a"))
        w.match("b", method="nb")
        matches = w.matches("a")
        gloss, name = matches["gloss"][0], matches["name"].filter(~matches["name"].str.contains(r"\W"))[0]
        write_table(matches.head(1000).select("gloss", entities="entity"), home / "gold.tsv")
        both("export", "export a -o {home}/m.tsv", lambda: w.export("a", home / "m.tsv"))
        both("evaluate", "evaluate a --gold {home}/gold.tsv", lambda: w.evaluate("a", home / "gold.tsv"))
        both("align", "align a b -o {home}/a.tsv", lambda: w.align("a", "b", home / "a.tsv"))
        both("report", "report a b -o {home}/r.html", lambda: w.report(["a", "b"], home / "r.html"))
        both("ontology", "ontology a", lambda: w.ontology("a"))
        both("show", f"show a {name}", lambda: w.show("a", name))
        both("explain", f"explain a {gloss}", lambda: w.explain("a", gloss))
        both("list", "list", w.contents)
        both("faults", "faults a", lambda: w.faults("a"))
        both("query figure-1", "query figure-1", lambda: w.query("figure-1"))
        if size == "nell":
            time_browser_queries(w)
        both("review export", "review export a {home}/s.tsv", lambda: w.review_export("a", home / "t.tsv"))
        write_table(
            read_table(home / "s.tsv", ["entity", "hash", "gloss"]).with_columns(decision=pl.lit("accept")),
            home / "s.tsv",
        )
        both("review import", "review import a {home}/s.tsv", lambda: w.review_import("a", home / "s.tsv"))
        sentence = "1\t{0}\t{0}\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\twins\twin\tVERB\t_\t_\t0\troot\t_\t_\n\n"
        (home / "d.conllu").write_text("".join(map(sentence.format, matches["name"].head(200))))
        both("link, 200 sentences", "link a {home}/d.conllu -o {home}/l.tsv", lambda: w.link("a", home / "d.conllu"))
        linked = w.query("MATCH (e:Entity)-[:HAS_PROFILE]->() RETURN e.id AS id LIMIT 1")[0]["id"]
        both("profile", f"profile a {linked}", lambda: w.profile("a", linked))
        both("drop kb", "drop kb a")
        return results, peak_gigabytes(ManagedServer(home).process().pid)


def time_browser_queries(workspace):
    times = Stopwatch()
    for name in 2 * list(browser_queries()):
        with times(name):
            workspace.query(name)
    print_markdown(
        ["Browser query, on NELL and Freebase", "Seconds"], [[name, f"{s:.2f}"] for name, s in times.seconds.items()]
    )


def time_help():
    times = Stopwatch()
    for _ in range(5):
        for name, program in ("bare", ["-c", BARE_TYPER]), ("glofin", ["-m", "glofin_graph"]):
            with times(name):
                subprocess.run([sys.executable, *program, "--help"], check=True, capture_output=True)
    ours, bare = times.seconds["glofin"], times.seconds["bare"]
    print(f"`glofin --help`: {ours:.2f} s, {ours / bare:.1f}× a bare Typer program's.\n")


def time_shapes(data):
    texts = read_table(data / "wordnet/glosses.tsv.gz", ["text"])["text"]

    def shape(size, name, title, category, parent=None):
        n = pl.int_range(size)
        entities = pl.select(id=n, name=name(n), categories=category(n))
        categories = entities.select(id=pl.col("categories").unique()).with_columns(
            name=pl.format("kind {}", "id"), parents=parent
        )
        return (
            entities,
            categories,
            pl.select(id=n, title=title(n), text=texts.gather(pl.select(n % len(texts)).to_series())),
        )

    def named(prefix, sharing=1.0):
        return lambda n: pl.format(prefix + "{}", (n / sharing).cast(pl.Int64))

    parent = pl.when(pl.col("id") > 0).then
    shapes = {
        "One name for 5,000 entities and 5,000 glosses": shape(
            5000, named("x", 5000), named("x", 5000), lambda n: n % 20
        ),
        "100,000 categories": shape(100_000, named("x", 1.2), named("x", 1.2), lambda n: n, parent(pl.col("id") // 10)),
        "A hierarchy 1,000 deep": shape(
            10_000, named("x", 1.2), named("x", 1.2), lambda n: n % 1000, parent(pl.col("id") - 1)
        ),
        "No mutex, even inferred": shape(10_000, named("x", 1.2), named("x", 1.2), lambda n: n % 1000),
        "No seeds": shape(10_000, named("x", 2), named("x", 2), lambda n: n % 20),
        "Nothing matches": shape(10_000, named("x"), named("y"), lambda n: n % 20),
    }
    resource.setrlimit(resource.RLIMIT_CPU, (900, 900))
    rows = []
    with fresh_home() as home:
        for number, (title, tables) in enumerate(shapes.items()):
            kb, pool = home / f"kb{number}", home / f"pool{number}.tsv"
            for table, path in zip(tables, (kb / "entities.tsv", kb / "categories.tsv", pool), strict=True):
                write_table(table, path)
            time_command(home, "load", "glosses", pool.stem, pool)
            matches = [["match", kb.name, "--pool", pool.stem, "--method", method] for method in ("nb", "joint")]
            commands = ["load", "kb", kb.name, kb], *matches, ["report", kb.name, "-o", home / "r.html"]
            rows.append([title, *("{:.1f} s, {:.1f} GB".format(*time_command(home, *command)) for command in commands)])
            print(rows[-1], file=sys.stderr)
    print_markdown(["Shape", "load kb", "match --method nb", "match", "report"], rows)


def main(data, *parts):
    parts = parts or ("example", "nell", "tenth", "paper", "shapes")
    time_help()
    measured = {size: measure(Path(data), size) for size in parts if size != "shapes"}

    def cell(command, verb, memory):
        return f"{command:.1f}" + (f" ({verb:.2f})" if verb else "") + f", {memory:.1f} GB"

    if measured:
        jobs = next(iter(measured.values()))[0]
        rows = [[job, *(cell(*results[job]) for results, _ in measured.values())] for job in jobs]
        rows.append(["The server's peak", *(f"{server:.1f} GB" for _, server in measured.values())])
        print_markdown(["Seconds as a command (as a verb), peak memory", *measured], rows)
    if "shapes" in parts:
        time_shapes(Path(data))


if __name__ == "__main__":
    main(*sys.argv[1:])
