"""Every test that needs Neo4j shares servers that are started here, never the user's."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from orchard import write_orchard
from typer.testing import CliRunner

from glofin_graph import Workspace
from glofin_graph.cli import app
from glofin_graph.store.connection import Connection
from glofin_graph.store.server import managed
from glofin_graph.store.server.managed import ManagedServer, Release

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--newer-neo4j", action="store_true", help="Run every test on Neo4j 2026 set to Cypher 25.")
    parser.addoption("--keep-servers", type=Path, help="Leave the shared servers running in this scratch folder.")
    parser.addoption("--outside", action="store_true", help="Also run the slow tests against outside programs.")


def pytest_make_parametrize_id(val, argname):
    # The workers must agree on each test's id, and the bytes of a gzip or zip file hold the time.
    return argname if isinstance(val, bytes) else None


def pytest_runtest_setup(item):
    if item.get_closest_marker("outside") and not item.config.getoption("--outside"):
        pytest.skip("needs --outside")


@pytest.fixture(scope="session")
def newer_release():
    # Without the two fleet settings, this release broadcasts on the local network.
    settings = (
        "server.fleet_discovery.enabled=false",
        "dbms.fleet_manager.enabled=false",
        "db.query.default_language=CYPHER_25",
    )
    return Release(
        Path(__file__).parent / "store/neo4j-2026.txt", "org.neo4j.server.Neo4jCommunity", "\n".join(settings)
    )


@pytest.fixture(scope="session")
def release(request, newer_release):
    return newer_release if request.config.getoption("--newer-neo4j") else Release()


@contextmanager
def server_home(request, name):
    kept = request.config.getoption("--keep-servers")
    folder = kept / name if kept else request.getfixturevalue("tmp_path_factory").mktemp(name)
    yield folder
    if not kept:
        ManagedServer(folder).stop()


@pytest.fixture(scope="session", autouse=True)
def home(request):
    with server_home(request, "home") as folder, pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("NEO4J_", "GLOFIN_NEO4J_", "GLOFIN_IDLE", "GLOFIN_ENCODER")):
                patch.delenv(name)
        patch.setenv("GLOFIN_HOME", str(folder))
        # These servers do not live long enough to repay Java's optimising compiler.
        patch.setattr(managed, "_JAVA_OPTIONS", (*managed._JAVA_OPTIONS, "-XX:TieredStopAtLevel=1"))
        yield folder


@pytest.fixture(scope="session")
def shared_workspace(home, release):
    ManagedServer(home, release).start()
    with Workspace() as workspace:
        yield workspace


@pytest.fixture
def workspace(shared_workspace):
    """The store that the command line uses too, emptied."""
    return emptied(shared_workspace)


@pytest.fixture(scope="module")
def example(shared_workspace, tmp_path_factory):
    """The store after the demo, for a module whose tests leave it as it is."""
    emptied(shared_workspace).demo(tmp_path_factory.mktemp("demo"))
    return shared_workspace


def emptied(workspace):
    workspace.query("MATCH (n) WHERE NOT n:GlofinStore AND NOT n:GlofinLock DETACH DELETE n", write=True)
    return workspace


@pytest.fixture
def orchard(workspace, tmp_path):
    """The folder of tests/orchard.py's files, with both KBs loaded and matched."""
    write_orchard(tmp_path)
    workspace.load_glosses("pool", tmp_path / "glosses.tsv")
    for kb in ("shop", "world"):
        workspace.load_kb(kb, tmp_path / kb)
        workspace.match(kb, method="nb")
    return tmp_path


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("needs Chromium on the PATH")
    return lambda: _browser(sync_playwright, program)


@contextmanager
def _browser(playwright, program):
    with playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def cypher(workspace):
    """Plain Cypher on the store, as a user would send it."""
    return lambda text, **parameters: workspace.query(text, parameters, write=True)


@pytest.fixture(scope="session")
def second_server(request, newer_release):
    """Users' own servers are often newer than the managed one."""
    with server_home(request, "second") as folder:
        yield ManagedServer(folder, newer_release)


@pytest.fixture
def own_graph(second_server):
    """A connection to an empty second server, standing for a user's own. Its `address` has the uri and password."""
    connection = Connection(second_server.start())
    with connection.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
    yield connection
    connection.close()


@pytest.fixture
def glofin():
    """Run a command in this process, and check its exit code."""

    def run(*arguments, exit_code=0):
        result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return run
