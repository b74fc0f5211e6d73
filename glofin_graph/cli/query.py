"""glofin query."""

import json
from typing import Annotated

import typer

from glofin_graph.cli.terminal import Json, print_json, print_table, say, session
from glofin_graph.verbs.query import browser_queries, defaults_of

app = typer.Typer()


@app.command()
def query(
    cypher: Annotated[
        str | None,
        typer.Argument(metavar="CYPHER", help="A statement, or a bundled query's name. Leave out to list those."),
    ] = None,
    param: Annotated[list[str] | None, typer.Option("--param", "-p", metavar="NAME=TEXT", help="A parameter.")] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow it to change the graph.")] = False,
    as_json: Json = False,
) -> None:
    """Run Cypher on the graph, read-only unless told otherwise."""
    if any("=" not in given for given in param or []):
        raise typer.BadParameter("write it as NAME=TEXT.", param_hint="--param")
    if cypher is None:
        rows = [
            {
                "query": name,
                "parameters": ", ".join(defaults_of(text)),
                "answers": text.splitlines()[0].removeprefix("// "),
            }
            for name, text in browser_queries().items()
        ]
    else:
        with session() as workspace:
            rows = workspace.query(cypher, dict(given.split("=", 1) for given in param or []), write=write)
    if as_json:
        print_json(rows)
    elif rows:
        print_table(list(rows[0]), [[_cell(value) for value in row.values()] for row in rows])
    else:
        say("No rows.")


def _cell(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict | tuple) else value
