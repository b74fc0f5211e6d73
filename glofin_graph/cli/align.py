"""glofin align, glofin report."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glofin_graph.cli.terminal import Json, Pool, print_json, print_table, say, session
from glofin_graph.errors import UsageError
from glofin_graph.plurals import many

if TYPE_CHECKING:
    from glofin_graph.kb.records import Alignment

app = typer.Typer()
_SHOWN = 8


@app.command()
def align(
    left: Annotated[str, typer.Argument(metavar="LEFT", help="A KB.")],
    right: Annotated[str, typer.Argument(metavar="RIGHT", help="Another.")],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="FILE", help=".tsv, .csv, .xlsx, .json, .sssom.tsv, .rdf (OAEI), .ttl or .html"
        ),
    ] = None,
    same_as: Annotated[
        Path | None,
        typer.Option(
            "--same-as", metavar="FILE", help="Also write the entities that share a gloss: a table, .sssom.tsv or .ttl."
        ),
    ] = None,
    pool: Pool = None,
    no_pool: Annotated[bool, typer.Option("--no-pool", help="Ignore the KBs' matches with any pool.")] = False,
    implied: Annotated[bool, typer.Option("--implied", help="Write the implied pairs to SSSOM too.")] = False,
    encoder: Annotated[
        str | None, typer.Option("--encoder", metavar="MODEL", help="A sentence encoder's name or folder.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Relate the categories of two KBs, by their names, definitions, members, neighbours and shared glosses."""
    with session() as workspace:
        if same_as and no_pool:
            raise UsageError("--same-as lists the entities that share a gloss, so it cannot go with --no-pool.")
        if same_as:
            workspace.same_entities(left, right, same_as, pool=pool)
        alignment = workspace.align(left, right, out, pool=pool, no_pool=no_pool, implied=implied, encoder=encoder)
    if as_json:
        print_json(alignment)
        return
    print_alignment(alignment)
    for path in filter(None, (out, same_as)):
        say(f"Wrote {path}")


@app.command()
def report(
    kbs: Annotated[list[str], typer.Argument(metavar="KB [KB]", help="One matched KB, or any two.")],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE.html")],
    pool: Pool = None,
    as_json: Json = False,
) -> None:
    """Write one HTML page about the matches, and for two KBs their alignment."""
    with session() as workspace:
        workspace.report(kbs, out, pool=pool)
    if as_json:
        print_json({"report": out.absolute()})
    else:
        say(f"Report: {out.absolute()}")


def print_alignment(alignment: Alignment) -> None:
    tight = alignment.pairs.filter(implied=False)
    counts = Counter(tight["relation"])
    basis = f"by {many(alignment.shared_glosses, 'shared glosses')}" if alignment.pool else "with no pool"
    more = f", and {implied:,} more implied" if (implied := alignment.pairs.height - tight.height) else ""
    say(f"Aligned {basis}: {many(tight.height, 'pairs')} of categories{more}.")
    if tight.height:
        inside = counts["subset"] + counts["superset"]
        say(f"  {counts['equivalent']:,} equivalent, {many(inside, 'inclusions')}, {counts['related']:,} related.")
    if alignment.dropped.height:
        say(f"  Dropped {alignment.dropped.height:,} that contradict the hierarchies; the report and --json list them.")
    if tight.height:
        say()
        strongest = tight.head(_SHOWN).select("left_name", "relation", "right_name", "confidence", "support")
        rows = [(*pair, ", ".join(support)) for *pair, support in strongest.rows()]
        print_table([alignment.left, "Relation", alignment.right, "Confidence", "Support"], rows)
