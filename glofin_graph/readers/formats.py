"""Which format a file has."""

from pathlib import Path

from glofin_graph.errors import InputError, UsageError
from glofin_graph.readers.options import FORMATS, ReadOptions
from glofin_graph.readers.reading import Source
from glofin_graph.readers.streams import plain_name

TABLES = {".tsv": "tsv", ".csv": "csv", ".xlsx": "xlsx"}


def open_source(path: Path, options: ReadOptions, *, tables_only: bool = False) -> Source:
    if options.format is not None and options.format not in FORMATS:
        raise UsageError(f"--format: {options.format!r} is not one of {', '.join(FORMATS)}.")
    if not path.exists():
        raise InputError(path, "there is no such file or folder. Check the path.")
    return Source(path, options, options.format or TABLES.get(plain_name(path).suffix, "tsv"))
