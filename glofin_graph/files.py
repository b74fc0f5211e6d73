"""Where the product's own files live, and how it writes any file."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent


def home_folder() -> Path:
    """The folder of the managed database."""
    return Path(os.environ.get("GLOFIN_HOME") or platformdirs.user_data_dir("glofin-graph")).expanduser().absolute()


def cache_folder() -> Path:
    """The folder of downloads and sentence vectors; all of it can be made again."""
    return platformdirs.user_cache_path("glofin-graph")


def bundled(folder: str) -> Path:
    """A top-level folder of the project: beside the package in a checkout, inside it once installed."""
    checkout = _PACKAGE.parent / "pyproject.toml"
    return _PACKAGE.parent / folder if checkout.exists() and not (_PACKAGE / folder).exists() else _PACKAGE / folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, and put it at `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.errno is not None and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)
