import pytest
from orchard import GLOSSES, entities, write_table

from glofin_graph.reports.html import write_page

ATTACK = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture
def opened(chromium):
    """Opens a file, and fails if the page errs, alerts or asks for anything."""
    problems = []
    with chromium() as browser:

        def open_page(path, width=1200):
            page = browser.new_page(viewport={"width": width, "height": 800})
            for event in "pageerror", "dialog":
                page.on(event, lambda problem: problems.append(problem))
            page.on("console", lambda message: message.type == "error" and problems.append(message.text))
            page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
            page.goto(path.as_uri())
            return page

        yield open_page
    assert problems == []


@pytest.fixture(scope="module")
def report(example, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    example.report(["glofin-demo-taxonomy", "glofin-demo-topics"], path)
    return path


def test_pairs_can_be_searched_sorted_and_opened_by_keyboard(opened, report):
    page = opened(report)
    assert page.locator("h2").all_inner_texts() == [
        "Hierarchies",
        "Pairs",
        "Coverage",
        "Confidence",
        "Doubtful matches",
        "Likely faults",
        "This run",
    ]
    pairs = page.locator("#pairs")
    pairs.get_by_role("searchbox").focus()
    page.keyboard.type("artifact equals")
    assert pairs.locator("tbody tr").count() == 1
    for _ in range(9):  # the filter, seven headings, the row
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "lie under artifact" in pairs.locator(".evidence").inner_text()
    assert pairs.locator(".evidence li").count() == 3

    pairs.get_by_role("searchbox").fill("")
    pairs.get_by_role("button", name="Shared").press("Enter")
    shared = [int(cell.replace(",", "")) for cell in pairs.locator("td:nth-child(5)").all_inner_texts()]
    assert len(shared) > 5 and shared == sorted(shared, reverse=True)


def test_the_hierarchies_are_drawn_and_fit_a_narrow_window(opened, report):
    page = opened(report, width=360)
    page.locator("#hierarchies .node").first.focus()
    assert 0 < page.locator(".link.picked").count() < page.locator(".link").count() == 25
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_names_stays_text_for_one_kb_or_two(opened, workspace, tmp_path):
    kbs = [
        write_table(tmp_path / f"{name}.tsv", "id name aliases categories", entities(ATTACK, "firm")) for name in "ab"
    ]
    pool = write_table(
        tmp_path / "pool.tsv", "id title text", [(id, title, text + ATTACK) for id, title, text in GLOSSES]
    )
    for chosen in kbs[:1], kbs:
        workspace.run(chosen, pool, tmp_path, method="nb")
        page = opened(tmp_path / "report.html")
        for section in ["coverage", "doubtful"] + ["pairs"] * (len(chosen) == 2):
            assert ATTACK in page.locator(f"#{section}").inner_text()
        assert page.locator("img").count() == 0
        assert "14 of 15 entities" in page.locator(".summary").inner_text()


def test_the_page_stays_under_five_megabytes(tmp_path):
    categories = [{"id": f"{n}", "name": "語" * 1000} for n in range(100_000)]
    write_page({"pool": {"name": "p"}, "kbs": [{"name": "kb", "categories": categories}]}, tmp_path / "big.html")
    assert 1_000_000 < (tmp_path / "big.html").stat().st_size < 5_000_000
