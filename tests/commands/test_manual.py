"""The manual's examples run as printed, and its links lead somewhere."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def follow(page, glofin):
    """What each command printed. The server is shared, so it is left running."""
    printed = {}
    for block in blocks(page, "sh"):
        if not block.startswith("glofin "):
            subprocess.run(block, shell=True, check=True)
            continue
        for line in block.splitlines():
            if line != "glofin db stop":
                printed[line] = glofin(*shlex.split(line)[1:]).stdout
    return printed


@pytest.fixture
def scratch(workspace, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_tutorial(scratch, glofin):
    printed = follow("docs/tutorial.md", glofin)
    assert "Matched to Apple (p2)" in printed["glofin explain products g2"]
    assert "strawberry" in printed["glofin query entities-without-gloss -p kb=products"]
    assert "sweet edible fruit" in (scratch / "definitions.ttl").read_text()


def test_the_python_api_and_the_queries(scratch, glofin, capsys):
    exec(blocks("docs/python.md", "python")[0])
    assert float(capsys.readouterr().out.split()[-1]) > 75
    assert all("No rows" not in printed for printed in follow("docs/graph.md", glofin).values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
