"""glofin review export|import."""

from pathlib import Path
from typing import Annotated

import typer

from glofin_graph.cli.read_options import Encoding
from glofin_graph.cli.terminal import Json, Kb, Pool, print_json, print_removed, say, session
from glofin_graph.plurals import many

app = typer.Typer(name="review", help="Accept, reject or correct matches in a spreadsheet.", no_args_is_help=True)
Sheet = Annotated[Path, typer.Argument(metavar="FILE", help="A sheet: .xlsx, .csv or .tsv.")]


@app.command("export")
def export_sheet(
    kb: Kb,
    sheet: Sheet,
    limit: Annotated[int, typer.Option(help="How many matches.")] = 200,
    decided: Annotated[bool, typer.Option("--decided", help="Write the past decisions instead.")] = False,
    pool: Pool = None,
    as_json: Json = False,
) -> None:
    """Write the most doubtful matches to a new sheet."""
    with session() as workspace:
        rows = workspace.review_export(kb, sheet, pool=pool, limit=limit, decided=decided)
    if as_json:
        print_json({"rows": rows, "file": sheet})
        return
    say(f"Wrote {many(rows, 'decisions' if decided else 'matches')} to {sheet}.")
    say("Under decision, write accept or reject; or put another entity's id under instead.")
    say(f"Then run `glofin review import {kb} {sheet}`.")


@app.command("import")
def import_sheet(kb: Kb, sheet: Sheet, pool: Pool = None, encoding: Encoding = "utf-8", as_json: Json = False) -> None:
    """Store a sheet's decisions. They outlast every match and reload."""
    with session() as workspace:
        reviewed = workspace.review_import(kb, sheet, pool=pool, encoding=encoding)
    if as_json:
        print_json(reviewed)
        return
    if reviewed.accepted or reviewed.rejected:
        say(f"Accepted {reviewed.accepted:,} and rejected {reviewed.rejected:,}. The next match learns from them.")
    else:
        say(f"{sheet} holds no decisions. Under decision, write accept or reject, and save the sheet.")
    print_removed(reviewed.removed)
