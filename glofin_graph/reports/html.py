"""The report: one page that holds its own data, style and script, and may load nothing else."""

import base64
import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from glofin_graph.reports.tables import write_bytes
from glofin_graph.version import VERSION

MAX_BYTES = 4_800_000
_MAX_TEXT = 300
_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("elements.js", "table.js", "charts.js", "hierarchies.js", "sections.js")


def write_page(content: dict[str, Any], path: Path) -> None:
    environment = Environment(loader=FileSystemLoader(_PAGE), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    script = "\n".join((_PAGE / name).read_text("utf-8") for name in _SCRIPTS)
    made = f"glofin-graph {VERSION}, {datetime.now(UTC):%Y-%m-%d %H:%M} UTC"
    fixed = {"script": script, "digest": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}
    rows = 10_000
    while (
        len(
            page := environment.get_template("report.html")
            .render(content=_cut(content, rows), made=made, **fixed)
            .encode()
        )
        > MAX_BYTES
    ):
        rows = rows * 2 // 3
    write_bytes(page, path)


def _cut(value: Any, rows: int) -> Any:
    """Every list is sorted with what matters most first, so the page loses least by keeping their starts."""
    if isinstance(value, dict):
        return {key: _cut(item, rows) for key, item in value.items()}
    if isinstance(value, list):
        return [_cut(item, rows) for item in value[:rows]]
    return f"{value[:_MAX_TEXT]}…" if isinstance(value, str) and len(value) > _MAX_TEXT else value
