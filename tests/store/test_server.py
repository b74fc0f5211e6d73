import base64
import hashlib
import socket
import stat
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from glofin_graph import StoreError, Workspace
from glofin_graph.store.server import jars
from glofin_graph.store.server.managed import ManagedServer


def test_it_listens_on_loopback_only_and_keeps_its_password_private(shared_workspace, home, glofin):
    server = ManagedServer(home)
    password, process = server.start().password, server.process()
    listening = [
        c.laddr.ip for c in process.net_connections("inet") if c.status in (psutil.CONN_LISTEN, psutil.CONN_NONE)
    ]
    assert len(listening) == 2 and all(ip.endswith("127.0.0.1") for ip in listening)
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    shown = [
        glofin("db", "status").output,
        glofin("db", "browser", "--no-open").output,
        *process.cmdline(),
        repr(server.address()),
    ]
    shown += [log.read_text() for log in server.folder.rglob("*.log")]
    assert not any(password in text for text in shown)
    with pytest.raises(StoreError, match="refused the login"):
        Workspace(uri=server.address().uri, password="neo4j").contents()


@pytest.mark.outside
def test_its_whole_life(tmp_path, monkeypatch):
    """Two first starts at once; then, after it idled out, a start with its port taken and its password lost."""
    server = ManagedServer(tmp_path)
    monkeypatch.setenv("GLOFIN_HOME", str(tmp_path))
    monkeypatch.setenv("GLOFIN_IDLE_MINUTES", "0.05")
    try:
        commands = [
            [sys.executable, "-m", "glofin_graph", "query", "--write", f"CREATE (:Note {{n: {n}}})"] for n in (1, 2)
        ]
        assert [first.wait(120) for first in [subprocess.Popen(command) for command in commands]] == [0, 0]
        first_address, deadline = server.address(), time.monotonic() + 60
        while server.process() and time.monotonic() < deadline:
            time.sleep(0.2)
        assert not server.status()["running"]

        monkeypatch.setenv("GLOFIN_IDLE_MINUTES", "0")
        server.password_file.unlink()
        with socket.create_server(("127.0.0.1", int(first_address.uri.rpartition(":")[2]))), Workspace() as workspace:
            assert workspace.query("MATCH (note:Note) RETURN sum(note.n) AS n") == [{"n": 3}]
        assert server.address().uri != first_address.uri
    finally:
        server.stop()


def test_a_damaged_jar_is_fetched_again_and_a_wrong_sum_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(jars, "cache_folder", lambda: tmp_path)
    line = next(line for line in jars.SHIPPED_LIST.read_text().splitlines() if ":neo4j-native:" in line)
    (tmp_path / "good").write_text(line)
    (jar,) = jars.fetch_jars(tmp_path / "good").iterdir()
    whole = jar.read_bytes()
    jar.write_bytes(whole[:100])
    jars.fetch_jars(tmp_path / "good")
    assert jar.read_bytes() == whole

    (tmp_path / "bad").write_text(line[:-4] + "0000")
    with pytest.raises(StoreError, match="wrong checksum"):
        jars.fetch_jars(tmp_path / "bad")
    assert list(tmp_path.rglob("*.jar")) == [jar]


def test_another_program_is_never_taken_for_the_server(tmp_path):
    """No process id is kept that could go stale, and a command line that only looks alike does not count."""
    server = ManagedServer(tmp_path)
    server.folder.mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", "input()", f"--home-dir={server.folder}"], stdin=subprocess.PIPE
    ) as other:
        assert not server.status()["running"] and not server.stop()
        assert other.poll() is None
        other.communicate(b"\n")


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A Maven mirror on loopback that wants a login, and the list of the one jar that it holds."""
    content = b"a jar"

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            known = self.headers["authorization"] == f"Basic {base64.b64encode(b'ann:p@ss/word').decode()}"
            found = known and self.path == "/maven/org/x/part/1/part-1.jar"
            self.send_response(200 if found else 401)
            self.end_headers()
            self.wfile.write(content * found)

        def log_message(self, *_):
            pass

    (tmp_path / "list").write_text(f"org.x:part:1: {hashlib.sha256(content).hexdigest()}")
    monkeypatch.setenv("GLOFIN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"127.0.0.1:{server.server_port}/maven/", tmp_path / "list"
        server.shutdown()


def test_the_jars_come_from_the_mirror_in_mavens_settings_or_in_the_variable(mirror, tmp_path, monkeypatch):
    place, listing = mirror
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2/settings.xml").write_text(f"""<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
        <mirrors><mirror><id>other</id><mirrorOf>*,!central</mirrorOf><url>http://{place}other</url></mirror>
          <mirror><id>firm</id><mirrorOf>*</mirrorOf><url>http://{place}</url></mirror></mirrors>
        <servers><server><id>firm</id><username>ann</username><password>${{env.SECRET}}</password></server></servers>
        </settings>""")
    monkeypatch.setenv("SECRET", "p@ss/word")
    monkeypatch.setenv("GLOFIN_MAVEN_REPOSITORY", f"http://ann:mistyped@{place}")
    with pytest.raises(StoreError, match=f"http://{place[:-1]}") as refused:
        jars.fetch_jars(listing)
    assert "mistyped" not in str(refused.value)
    monkeypatch.delenv("GLOFIN_MAVEN_REPOSITORY")
    assert [jar.read_bytes() for jar in jars.fetch_jars(listing).iterdir()] == [b"a jar"]


def test_a_cache_that_cannot_be_written_names_the_variable(mirror, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    with pytest.raises(StoreError, match="Set GLOFIN_CACHE"):
        jars.fetch_jars(mirror[1])
