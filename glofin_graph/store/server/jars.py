"""Fetches Neo4j Community on first use. It is GPL, so it is not shipped."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from glofin_graph.errors import StoreError
from glofin_graph.files import cache_folder, sha256_of
from glofin_graph.progress import step
from glofin_graph.store.server.mirror import find_mirror, without_logins

SHIPPED_LIST = Path(__file__).with_name("jars.txt")


def fetch_jars(jar_list: Path = SHIPPED_LIST) -> Path:
    """The folder that holds every listed jar, each checked against its sum. Missing or damaged ones are fetched."""
    listing = jar_list.read_text()
    folder = cache_folder() / "neo4j" / hashlib.sha256(listing.encode()).hexdigest()[:12]
    jars = [line.split() for line in listing.splitlines()]

    def missing() -> list[list[str]]:
        return [[name, digest] for name, digest in jars if _sum(_place(folder, name)) != digest]

    if not missing():  # a whole cache may be read-only
        return folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            wanted, mirror = missing(), find_mirror()
            with step("Downloading Neo4j (once)", len(wanted)) as advance, ThreadPoolExecutor(8) as pool:
                for _ in pool.map(lambda jar: _download(jar[0], jar[1], folder, mirror), wanted):
                    advance(1)
    except OSError as error:
        raise StoreError(
            f"Neo4j's files cannot be kept in {cache_folder()}: {error.strerror}. Set GLOFIN_CACHE to a folder that "
            "you can write to, with 200 MB free."
        ) from error
    return folder


def _download(coordinate: str, digest: str, folder: Path, mirror: str | None) -> None:
    from jgo.maven import MavenContext

    group, name, version, classifier = coordinate.split(":")
    # jgo writes straight to the final name and trusts whatever it finds there, so it gets a folder of its own.
    with TemporaryDirectory(dir=folder) as staging:
        context = MavenContext(
            repo_cache=Path(staging), remote_repos={"mirror": mirror} if mirror else None, timeout=60
        )
        try:
            jar = context.project(group, name).at_version(version).artifact(classifier=classifier).resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise StoreError(
                f"Could not download {name} {version}, a part of Neo4j: {without_logins(str(error))}\n"
                "Run the command again when you are online. Or set GLOFIN_MAVEN_REPOSITORY to your Maven mirror, or "
                "GLOFIN_NEO4J_URI to your own server."
            ) from None  # the cause may show the mirror's password
        if _sum(jar) != digest:
            raise StoreError(f"The download of {name} {version} has the wrong checksum. Run the command again.")
        jar.replace(_place(folder, coordinate))


def _place(folder: Path, coordinate: str) -> Path:
    return folder / f"{coordinate.strip(':').replace(':', '-')}.jar"


def _sum(path: Path) -> str | None:
    return sha256_of(path).hex() if path.exists() else None
