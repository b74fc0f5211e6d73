"""Killed commands, a killed server, commands at once and a disk that takes no more."""

import random
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from orchard import entities, write_orchard, write_table

from benchmarks.crashes import Crashes
from benchmarks.graph_state import graph_state
from glofin_graph import StoreError, Workspace
from glofin_graph.store import connection, knowledge
from glofin_graph.store.server import managed as server
from glofin_graph.store.server.managed import ManagedServer
from glofin_graph.store.server.processes import end
from glofin_graph.store.server.torn_log import cut_repeat


@pytest.mark.outside
def test_a_stopped_command_leaves_a_whole_state(workspace, home, tmp_path):
    crashes = Crashes(home, tmp_path)
    for trial in ("load", "command", 0.3), ("load", "command", 0.7), ("load", "Ctrl-C", 0.4), ("drop", "command", 0.5):
        assert crashes.trial(*trial) in ("earlier", "new")


@pytest.mark.outside
def test_a_killed_server_leaves_a_whole_state(tmp_path):
    try:
        assert Crashes(tmp_path, tmp_path).trial("load", "Neo4j", 0.4) in ("earlier", "new")
    finally:
        ManagedServer(tmp_path).stop()


@pytest.mark.outside
def test_a_server_that_dies_as_it_is_found_is_started_again(tmp_path, monkeypatch):
    managed, has_failed = ManagedServer(tmp_path), connection.has_failed
    try:
        managed.start()
        victims = [managed.process()]

        def dying(address):
            if victims:
                victims.pop().kill()
            return has_failed(address)

        monkeypatch.setattr(connection, "has_failed", dying)
        with Workspace(tmp_path) as workspace:
            assert workspace.query("RETURN 1 AS one") == [{"one": 1}]
    finally:
        managed.stop()


def test_a_load_in_progress_is_unseen_and_left_alone_and_a_failed_one_is_swept(workspace, orchard, monkeypatch):
    before, shown, write_kb = graph_state(workspace), workspace.show("shop", "apple"), knowledge.write_kb

    def write_then_fail(*arguments):
        write_kb(*arguments)
        with Workspace() as other:
            assert other.show("shop", "apple") == shown
            assert len(graph_state(other)) > len(before)
        raise KeyboardInterrupt

    monkeypatch.setattr(knowledge, "write_kb", write_then_fail)
    with pytest.raises(KeyboardInterrupt):
        workspace.load_kb("shop", orchard / "world", replace=True)
    assert graph_state(workspace) == before


def test_writers_take_turns_and_readers_see_whole_states(workspace, orchard):
    versions = [
        write_table(orchard / f"{n}.tsv", "id name aliases categories", entities("fruit", "company")[n:])
        for n in (1, 2)
    ]

    def reload(job):
        with Workspace() as own:
            for _ in range(3):
                own.load_kb(*job, replace=True)

    with ThreadPoolExecutor(3) as pool:
        jobs = [
            pool.submit(reload, job) for job in [("shop", versions[0]), ("shop", versions[1]), ("world", versions[0])]
        ]
        while not all(job.done() for job in jobs):
            assert len(workspace.show("shop", "apple")) == 2
    assert [job.result() for job in jobs] == [None] * 3
    counts = workspace.query("MATCH (e:Entity) RETURN e.kb AS kb, count(e) AS n ORDER BY kb")
    assert [row["n"] for row in counts] in ([14, 14], [13, 14])


@pytest.mark.parametrize("command", ["export shop -o out.tsv", "report shop -o out.html"])
def test_a_file_that_cannot_be_finished_never_replaces_a_good_one(orchard, command):
    good = orchard / command.split()[-1]
    good.write_text("good")
    files = set(orchard.iterdir())
    done = subprocess.run(
        [sys.executable, "-B", "-m", "glofin_graph", *command.split()],
        cwd=orchard,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr and good.name in done.stderr
    assert good.read_text() == "good" and set(orchard.iterdir()) == files


def test_a_load_stops_before_the_disk_is_full(workspace, orchard, monkeypatch):
    before = graph_state(workspace)
    monkeypatch.setattr(server, "SPARE_BYTES", 10**18)
    with pytest.raises(StoreError, match="Make room"):
        workspace.load_kb("shop", orchard / "world", replace=True)
    assert graph_state(workspace) == before


@pytest.mark.outside
def test_a_write_that_a_full_disk_cuts_short_loses_nothing(tmp_path, glofin, monkeypatch):
    """Once by a command, and once by another client, after which the server gets a logout's SIGTERM."""
    managed, big = ManagedServer(tmp_path), "UNWIND range(1, 3000) AS n CREATE (:Note {n: n, text: n + ' of many'})"
    write_orchard(tmp_path)
    monkeypatch.setenv("GLOFIN_HOME", str(tmp_path))

    def fill_disk():
        log = max(managed.folder.glob("data/transactions/neo4j/neostore.transaction.db.*"))
        managed.process().rlimit(resource.RLIMIT_FSIZE, (log.stat().st_size + 30_011, resource.RLIM_INFINITY))

    try:
        glofin("load", "kb", "shop", tmp_path / "shop")
        shown = glofin("show", "shop", "apple").stdout
        fill_disk()
        assert "Make room" in glofin("query", "--write", big, exit_code=1).stderr
        assert glofin("show", "shop", "apple").stdout == shown

        glofin("query", "--write", "CREATE (:Last)")
        fill_disk()
        address = managed.address()
        with Workspace(uri=address.uri, password=address.password) as other, pytest.raises(StoreError):
            other.query(big, write=True)
        managed.process().rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        end(managed.process(), orderly=True)
        glofin("load", "kb", "world", tmp_path / "world")
        assert "No rows" not in glofin("query", "MATCH (last:Last) RETURN 1").stdout
        assert glofin("show", "shop", "apple").stdout == shown
        assert "No rows" in glofin("query", "MATCH (note:Note) RETURN 1").stdout
    finally:
        managed.stop()


@given(st.integers(0, 300), st.integers(0, 300), st.booleans())
def test_only_a_repeated_write_is_cut_from_the_log(tmp_path, torn, again, zeros):
    log = tmp_path / "data/transactions/neo4j/neostore.transaction.db.10"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.with_suffix(".9").write_bytes(bytes(100))
    draw = random.Random(torn).randbytes
    committed, write = bytes(50) + draw(400), (draw(24) + (bytes(300) if zeros else draw(300)))[:torn]
    log.write_bytes(committed + write + write[:again])
    cut = cut_repeat(tmp_path)
    assert log.read_bytes().startswith(committed)
    if min(torn, again) >= 20:
        assert cut and (committed + write).startswith(log.read_bytes())
