"""A store that the user names with GLOFIN_NEO4J_*."""

import socket
import threading
from contextlib import suppress
from itertools import repeat

import pytest
from orchard import entities, write_orchard, write_table

from benchmarks.graph_state import graph_state
from glofin_graph import StoreError, Workspace
from glofin_graph.store import connection
from glofin_graph.verbs.query import browser_queries


@pytest.fixture
def on_own_server(own_graph, monkeypatch):
    monkeypatch.setenv("GLOFIN_NEO4J_URI", own_graph.address.uri)
    monkeypatch.setenv("GLOFIN_NEO4J_PASSWORD", own_graph.address.password)

    def run(text):
        with own_graph.session() as session:
            return session.run(text).data()

    for index in run("SHOW INDEXES YIELD name, owningConstraint WHERE name STARTS WITH 'glofin'"):
        run(f"DROP {'CONSTRAINT' if index['owningConstraint'] else 'INDEX'} {index['name']}")
    return run


def everything(run):
    return run("MATCH (n) RETURN labels(n), properties(n)"), run("SHOW INDEXES YIELD name")


def test_the_main_job_runs_there(on_own_server, glofin, tmp_path):
    write_orchard(tmp_path)
    glofin("run", "--method", "nb", "--kb", tmp_path / "shop", "--glosses", tmp_path / "glosses.tsv", "--out", tmp_path)
    assert on_own_server("MATCH ()-[d:DEFINES]->() RETURN count(d) AS n") == [{"n": 14}]
    assert "Unset it" in glofin("db", "start", exit_code=2).stderr


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ("CREATE (:Entity {name: 'mine'})-[:IN]->(:Category)", "already uses :Category, :Entity"),
        ("CREATE (:GlofinStore {format: 3})", "format version 3"),
    ],
)
def test_another_graph_or_a_newer_format_is_refused_untouched(on_own_server, glofin, graph, message):
    on_own_server(graph)
    before = everything(on_own_server)
    assert message in glofin("list", exit_code=1).stderr
    assert everything(on_own_server) == before


def test_the_usual_neo4j_variables_never_choose_the_store(
    on_own_server, own_graph, workspace, glofin, monkeypatch, tmp_path
):
    monkeypatch.delenv("GLOFIN_NEO4J_URI")
    monkeypatch.setenv("NEO4J_URI", own_graph.address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", own_graph.address.password)
    on_own_server("CREATE (:Entity {name: 'mine'})")
    before = everything(on_own_server)
    write_orchard(tmp_path)
    glofin("run", "--method", "nb", "--kb", tmp_path / "shop", "--glosses", tmp_path / "glosses.tsv", "--out", tmp_path)
    glofin("drop", "kb", "shop")
    assert everything(on_own_server) == before


def test_each_failure_to_connect_is_one_message_without_the_password(own_graph, glofin, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for uri, message in [
            (own_graph.address.uri, "refused the login"),
            (f"bolt://127.0.0.1:{unused.getsockname()[1]}", "does not answer"),
            (own_graph.address.uri.replace("//", "//neo4j:hunter2@"), "not a usable Neo4j address"),
            (own_graph.address.uri.replace("bolt://", "neo4j:hunter2@"), "not a usable Neo4j address"),
        ]:
            monkeypatch.setenv("GLOFIN_NEO4J_URI", uri)
            monkeypatch.setenv("GLOFIN_NEO4J_PASSWORD", "hunter2")
            error = glofin("list", exit_code=1).stderr
            assert message in error and "hunter2" not in error and error.count("\n") == 1


@pytest.mark.outside
def test_cypher_25_on_a_newer_server_gives_the_same_results(on_own_server, home, workspace, tmp_path):
    write_orchard(tmp_path)
    sheet = tmp_path / "sheet.csv"

    def results(store):
        store.run([tmp_path / "shop", tmp_path / "world"], tmp_path / "glosses.tsv", tmp_path, method="nb")
        if not sheet.exists():
            store.review_export("shop", sheet, limit=1)
            sheet.write_text(sheet.read_text().replace("\n,,", "\n,fruit:quince,"))
        assert store.review_import("shop", sheet).accepted == 1
        store.query("MATCH (e:Entity {id: 'firm:apple'}) SET e:Mine, e.n = 1 CREATE (e)-[:OWN]->(e)", write=True)
        store.load_kb(
            "world",
            write_table(tmp_path / "w.tsv", "id name aliases categories", entities("produce", "firm")[1:]),
            replace=True,
        )
        store.match("world", method="nb")
        store.align("shop", "world")
        asked = [store.show("shop", "apple"), store.explain("shop", "apple"), store.ontology("shop")]
        return graph_state(store), asked, {name: len(store.query(name)) for name in browser_queries()}

    with Workspace() as newer:
        assert newer.store.connection.server.startswith("Neo4j/2026")
        assert results(newer) == results(workspace)


@pytest.mark.outside
def test_a_server_that_is_away_for_a_while_is_waited_for_once(workspace, monkeypatch):
    """A relay on loopback stands for a cluster that has no leader while it is closed."""
    address, ends = workspace.store.connection.address, []

    def relay(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)

    def serve():
        with suppress(OSError):
            while client := door.accept()[0]:
                if next(refusals, False):
                    client.close()
                    continue
                server = socket.create_connection(("127.0.0.1", int(address.uri.rpartition(":")[2])))
                ends.extend([client, server])
                for pair in (client, server), (server, client):
                    threading.Thread(target=relay, args=pair, daemon=True).start()

    def cut():
        while ends:
            with ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    refusals = iter(())
    with socket.create_server(("127.0.0.1", 0)) as door:
        threading.Thread(target=serve, daemon=True).start()
        with Workspace(uri=f"bolt://127.0.0.1:{door.getsockname()[1]}", password=address.password) as own:
            assert own.contents() == []
            refusals = iter([True] * 7)  # the waits double, and add up to over 6 s
            cut()
            assert own.contents() == []

            monkeypatch.setattr(connection, "RETRY_SECONDS", 0.1)
            refusals = repeat(True)
            cut()
            with pytest.raises(StoreError, match="does not answer"):
                own.contents()
            monkeypatch.setattr(connection, "RETRY_SECONDS", 10**6)  # closing would never end if it waited again
        door.shutdown(socket.SHUT_RDWR)
