import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glofin_graph.retrieval.running_text import find_names


def found(text, *names):
    spans = find_names(pl.Series([text], dtype=pl.String), pl.Series(names, dtype=pl.String))
    return [(text[start:end], names[name], source) for _, start, end, name, source in spans.rows()]


@pytest.mark.parametrize(
    ("name", "written", "source"),
    [
        ("New York", "NEW\n york", "exact"),
        ("Mercury (planet)", "Mercury", "exact"),
        ("Washington, D.C.", "Washington, D.C.", "exact"),
        ("Pedro Martinez", "Pedro Martínez", "exact"),
        ("Crohn's disease", "Crohn’s disease", "exact"),
        ("Crohn disease", "Crohn's disease", "variant"),
        ("Crohn's disease", "Crohn disease", "variant"),
        ("Galaxies", "galaxy", "variant"),
        ("field mouse", "field mice", "variant"),
        ("Dutch American", "Dutch Americans", "variant"),
        ("Austen, Jane", "Jane Austen", "variant"),
        ("beta-carotene", "β-carotene", "variant"),
        ("World Health Organization", "World Health Organisation", "variant"),
        ("Saint Louis", "St. Louis", "variant"),
        ("Siemens AG", "Siemens", "variant"),
        ("email", "e-mail", "variant"),
        ("e-mail", "email", "variant"),
        ("IL-6", "IL6", "variant"),
        ("USA", "U.S.A.", "variant"),
        ("AT&T", "AT&T", "exact"),
        ("Johnson and Johnson", "Johnson & Johnson", "variant"),
        ("Johnson & Johnson", "Johnson and Johnson", "variant"),
    ],
)
def test_a_name_is_found_as_it_is_written_or_in_a_variant(name, written, source):
    assert found(f"İt is 🙂 {written}, we hear.", name) == [(written, name, source)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cell wall", "It left the cell. Wall paint dried."),
        ("cell wall", "a cell, wall or door"),
        ("cell wall", "The cell\n\nWall paint"),
        ("house boat", "a boat house"),
        ("therapist", "the rapist"),
        ("art", "a party"),
        ("AIDS", "first aid"),
        ("fourth", "4 runs"),
    ],
)
def test_what_only_looks_like_a_name_is_not_found(name, text):
    assert found(text, name) == []


def test_symbols_belong_to_their_name():
    names = found("C#. C++, C and F#; A+B", "C", "C#", "C++", "F#", "A")
    assert [(written, name) for written, name, _ in names] == [(n, n) for n in ("C#", "C++", "C", "F#", "A")]


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("容器", "容器是一个进程。许多容器共享内核，使用Docker容器很方便。", 3),
        ("Docker", "使用Docker容器很方便。", 1),
        ("コンテナー", "このコンテナーは小さい。コンテナーを使う。", 2),
        ("แมว", "ฉันรักแมวของฉัน", 1),
        ("容器", "内容。器官", 0),
    ],
)
def test_names_are_found_in_scripts_without_spaces(name, text, count):
    assert [written for written, _, _ in found(text, name)] == [name] * count


def test_no_span_leaves_its_text_and_empty_input_finds_nothing():
    texts = pl.Series(["a cell", None, "wall", "", "cell wall"])
    assert find_names(texts, pl.Series(["cell wall", None, "!!!"])).rows() == [(4, 0, 9, 0, "exact")]
    assert find_names(texts.clear(), pl.Series(["cell"])).is_empty()
    assert find_names(texts, texts.clear()).is_empty()


PHRASES = st.lists(st.sampled_from(["ab", "abc", "b", "c"]), min_size=1, max_size=4).map(" ".join)


@given(PHRASES, st.lists(PHRASES, min_size=1, max_size=6, unique=True))
def test_it_finds_what_a_search_of_every_span_finds(text, names):
    words = text.split()
    spans = [" ".join(words[a:b]) for a in range(len(words)) for b in range(a + 1, len(words) + 1)]
    assert [written for written, _, _ in found(text, *names)] == [span for span in spans if span in names]
