"""`run` makes again only what a change has outdated."""

import pytest
from orchard import write_orchard

from benchmarks.data_sets import accept_all
from benchmarks.graph_state import graph_state


@pytest.fixture
def run(workspace, tmp_path):
    """Runs on the orchard, and gives the kind and name of each record that is new."""
    write_orchard(tmp_path)

    def made(pool=tmp_path / "glosses.tsv", kbs=("shop", "world"), **options):
        before = {record.id for record in workspace.store.records()}
        workspace.run([tmp_path / kb for kb in kbs], pool and {"pool": pool}, tmp_path / "out", **options)
        new = [record for record in workspace.store.records() if record.id not in before and record.kind != "model"]
        return sorted(f"{record.kind} {record.name.split()[0]}" for record in new)

    return made


@pytest.mark.parametrize("options", [{}, {"method": "nb"}, {"pool": None}])
def test_nothing_is_made_again_and_the_files_come_out_the_same(run, tmp_path, options):
    run(**options)
    written = {file: file.read_bytes() for file in (tmp_path / "out").glob("*.tsv")}
    for file in (tmp_path / "out").iterdir():
        file.unlink()
    assert run(**options) == []
    assert {file: file.read_bytes() for file in written} == written and (tmp_path / "out/report.html").exists()


def test_the_command_says_that_the_matches_are_unchanged(run, glofin, tmp_path):
    run(kbs=["shop"])
    said = glofin(
        "run", "--kb", tmp_path / "shop", "--glosses", f"pool={tmp_path}/glosses.tsv", "--out", tmp_path / "out"
    )
    assert "Unchanged: the matches of shop" in said.stdout


def test_each_change_outdates_what_rests_on_it_and_nothing_else(run, workspace, cypher, tmp_path):
    def review():
        workspace.review_export("shop", tmp_path / "sheet.tsv", limit=1)
        accept_all(tmp_path / "sheet.tsv")
        workspace.review_import("shop", tmp_path / "sheet.tsv")

    run(method="nb")
    for change in (
        lambda: cypher("MATCH (e:Entity {kb: 'shop', name: 'pear'}) SET e.name = 'nashi'"),
        lambda: cypher("MATCH ()-[edge:DEFINES]->({kb: 'shop'}) WITH edge LIMIT 1 DELETE edge"),
        lambda: workspace.match("shop", method="mad"),
        review,
    ):
        change()
        assert run(method="nb") == ["alignment shop", "matches shop"]
    assert run(method="vmf") == ["alignment shop", "matches shop", "matches world"]

    whole = graph_state(workspace)
    cypher("MATCH ()-[edge:ALIGNED_WITH]->() WITH edge LIMIT 1 DELETE edge")
    assert run(method="vmf") == ["alignment shop"] and graph_state(workspace) == whole


def test_an_edited_category_outdates_an_alignment_with_no_pool(run, cypher):
    run(pool=None)
    cypher("MATCH (c:Category {kb: 'shop'}) SET c.name = c.name + 's'")
    assert run(pool=None) == ["alignment shop"]
