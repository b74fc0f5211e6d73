"""glofin db start|stop|status|browser."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from glofin_graph.cli.terminal import Json, print_json, reporting, say, session
from glofin_graph.errors import UsageError
from glofin_graph.store.address import Address

if TYPE_CHECKING:
    from glofin_graph.store.server.managed import ManagedServer

app = typer.Typer(name="db", help="Control the Neo4j server that glofin manages.", no_args_is_help=True)


@app.command()
def start(as_json: Json = False) -> None:
    """Start the server. Any command that needs it does so too."""
    with reporting():
        _managed().start()
    status(as_json)


@app.command()
def stop(as_json: Json = False) -> None:
    """Stop the server. What it stores stays."""
    from glofin_graph.store.server.managed import ManagedServer

    with reporting():
        stopped = ManagedServer().stop()
    if as_json:
        print_json({"stopped": stopped})
    else:
        say("Stopped Neo4j." if stopped else "Neo4j was not running.")


@app.command()
def status(as_json: Json = False) -> None:
    """Say whether the server runs, and where."""
    facts: dict[str, Any]
    if own := Address.from_environment():
        with session() as workspace:
            facts = {"running": True, "managed": False, "uri": str(own), "server": workspace.store.connection.server}
    else:
        with reporting():
            facts = _managed().status()
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        say(f"{name.replace('_', ' '):<15}{('yes' if value else 'no') if isinstance(value, bool) else value}")


@app.command()
def browser(
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open the page, or only print its address.")] = True,
    as_json: Json = False,
) -> None:
    """Open Neo4j Browser on the graph, styled, with a first picture."""
    import webbrowser

    from glofin_graph.files import bundled
    from glofin_graph.verbs.query import browser_address

    with session() as workspace:
        server = _managed()
        url = browser_address(workspace, server)
    queries = bundled("cypher") / "browser"
    if as_json:
        print_json({"url": url, "password_file": server.password_file, "queries": queries})
    else:
        say(f"{url}\n\nLog in as neo4j with the password in {server.password_file}")
        say(f"More queries to paste are in {queries}")
    if launch:
        webbrowser.open(url)


def _managed() -> ManagedServer:
    from glofin_graph.store.server.managed import ManagedServer

    if own := Address.from_environment():
        raise UsageError(f"GLOFIN_NEO4J_URI names your own server, {own}. Unset it to use the managed one.")
    return ManagedServer()
