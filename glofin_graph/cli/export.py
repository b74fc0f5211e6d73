"""glofin export."""

from pathlib import Path
from typing import Annotated

import typer

from glofin_graph.cli.terminal import Json, Kb, Pool, print_json, say, session
from glofin_graph.plurals import many

app = typer.Typer()


@app.command()
def export(
    kb: Kb,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="A .tsv, .csv, .xlsx, .jsonl or .ttl file.")],
    pool: Pool = None,
    min_confidence: Annotated[float, typer.Option(help="Leave out the matches below this.")] = 0,
    as_json: Json = False,
) -> None:
    """Write a KB's matches to a file, each gloss with its source and confidence."""
    with session() as workspace:
        exported = workspace.export(kb, out, pool, min_confidence=min_confidence)
    if as_json:
        print_json(exported)
    else:
        say(f"Wrote {many(exported.matches, 'matches')} for {many(exported.entities, 'entities')} to {exported.path}.")
