"""Where the product's own files live, and how it writes any file."""

import hashlib
import os
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def home_folder() -> Path:
    """The folder of the managed database."""
    return Path(os.environ.get("GLOFIN_HOME") or platformdirs.user_data_dir("glofin-graph")).expanduser().absolute()


def cache_folder() -> Path:
    """The folder of downloads and sentence vectors; all of it can be made again."""
    return user_path(os.environ.get("GLOFIN_CACHE") or platformdirs.user_cache_dir("glofin-graph")).absolute()


def linking_cache() -> Path:
    """Holds large KBs made ready for linking, with their names and glosses."""
    return cache_folder() / "linking"


def bundled(folder: str) -> Path:
    """A top-level folder of the project: beside the package in a checkout, inside it once installed."""
    checkout = _PACKAGE.parent / "pyproject.toml"
    return _PACKAGE.parent / folder if checkout.exists() and not (_PACKAGE / folder).exists() else _PACKAGE / folder


def sha256_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def user_path(path: str | os.PathLike[str]) -> Path:
    """A path as a user gave it, in which ~ means home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser() raises on a name such as ~$book.xlsx


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, and put it at `path` only once it is whole.

    A link is followed, and a file that was there keeps its permissions. The draft has the extension of `path`.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file() and not target.is_dir():  # a pipe or a device cannot be replaced
        yield path
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex[:8]}.{path.name[-200:]}")
    try:
        earlier = target.stat() if target.is_file() else None
        if earlier:
            draft.touch(0o600)  # what was private is never readable meanwhile
        yield draft
        if earlier:
            _give_permissions(draft, earlier)
        draft.replace(target)
    except OSError as error:
        if error.errno is not None and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def _give_permissions(draft: Path, earlier: os.stat_result) -> None:
    if hasattr(os, "chown"):
        for owner, group in (-1, earlier.st_gid), (earlier.st_uid, -1):
            with suppress(OSError):  # only root may give a file away
                os.chown(draft, owner, group)
    draft.chmod(stat.S_IMODE(earlier.st_mode))
