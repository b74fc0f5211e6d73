"""Whether a file is a review sheet, however a spreadsheet has saved it."""

import bz2
import gzip
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_HEADINGS = {"decision", "instead"}
_TOP_ROWS = 20  # a title or notes may stand above the header
_TOP_BYTES = 1 << 18


def is_review_sheet(path: Path) -> bool:
    """It is one if a row near the top of any tab holds the headings that curators fill in."""
    return any({cell.strip().lower() for cell in row} >= _HEADINGS for row in _top_rows(path))


def _top_rows(path: Path) -> Iterator[list[str]]:
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"PK\3\4":
        yield from _workbook_rows(path)
        return
    opener = gzip.open if start.startswith(b"\x1f\x8b") else bz2.open if start.startswith(b"BZh") else open
    try:
        with opener(path, "rb") as content:
            top = content.read(_TOP_BYTES)
    except OSError, EOFError:
        return
    # The headings are ASCII, so without its zero bytes UTF-16 reads like any other encoding.
    for line in top.replace(b"\0", b"").splitlines()[:_TOP_ROWS]:
        yield re.split(r'[\t,;|"]', line.decode("ascii", "ignore"))


def _workbook_rows(path: Path) -> Iterator[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    with suppress(CalamineError), path.open("rb") as file:
        workbook = CalamineWorkbook.from_filelike(file)
        for tab in workbook.sheet_names:
            top = workbook.get_sheet_by_name(tab, load_merged_cells=False).to_python(nrows=_TOP_ROWS)
            yield from ([str(cell) for cell in row] for row in top)
