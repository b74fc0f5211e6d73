"""A graph of each released format must open whole in every later release. Never regenerate these files."""

import base64
import gzip
import json
from datetime import date
from pathlib import Path

from orchard import write_table

from benchmarks.graph_state import restore


def decode(value):
    if set(value) == {"bytes"}:
        return base64.b64decode(value["bytes"])
    return date.fromisoformat(value["date"]) if set(value) == {"date"} else value


def test_format_1_opens_whole(workspace, tmp_path):
    stored = gzip.decompress(Path(__file__).with_name("format-1.json.gz").read_bytes())
    restore(workspace, json.loads(stored, object_hook=decode))
    workspace.close()
    assert {item["kind"] for item in workspace.contents()} == {
        "kb",
        "glosses",
        "matches",
        "model",
        "alignment",
        "profiles",
    }
    assert workspace.matches("shop").filter(gloss="pear")["method"].item() == "review"
    assert workspace.explain("world", "apple-firm")[0]["candidates"][0]["entity"] == "firm:apple"
    assert workspace.review_export("shop", tmp_path / "past.tsv", decided=True) == 1
    assert "win" in str(workspace.profile("shop", "Google"))
    assert workspace.faults("world").columns[:2] == ["kind", "entity"]
    assert ("fruit", "produce", "equivalent") in workspace.align("shop", "world").pairs[:, :3].rows()
    workspace.report(["shop", "world"], tmp_path / "report.html")

    workspace.load_glosses(
        "new", write_table(tmp_path / "new.tsv", "id title text", [("n", "Apple", "a technology company")])
    )
    for kb, entity in ("shop", "company:apple"), ("world", "firm:apple"):
        workspace.match(kb, "new", reuse_model=True)
        assert workspace.matches(kb, "new")["entity"].item() == entity
