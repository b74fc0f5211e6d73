import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glofin_graph import parallel
from glofin_graph.retrieval import Names, settings
from glofin_graph.retrieval.index import entries_of, look_up
from glofin_graph.retrieval.keys import acronym_pairs, exact_pairs, variant_pairs
from glofin_graph.text.variants import normal_form

WORDS = [
    "Jane",
    "J.",
    "Austen",
    "Austen,",
    "JA",
    "of",
    "The",
    "colour",
    "Colors",
    "(novel)",
    "Inc.",
    "β",
    "beta",
    "2",
    "!",
]
NAMES = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join), min_size=1, max_size=12)


def found(names, titles):
    entries = entries_of(pl.DataFrame({"name": titles}).with_row_index("owner"))
    return set(
        look_up(Names(pl.Series(names)), len(titles), lambda keys: entries.filter(pl.col("key").is_in(keys.implode())))
    )


@given(NAMES, NAMES)
def test_every_exact_name_variant_and_acronym_is_found_however_common_its_words(names, titles):
    sides = Names(pl.Series(names)), Names(pl.Series(titles))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings, "POSTINGS_PER_NAME", 0)
        assert found(names, titles) >= {
            row for pairs in (exact_pairs, variant_pairs, acronym_pairs) for row in pairs(*sides)["right"]
        }


@pytest.mark.parametrize("name", ["Philadelpia", "Filadelphia", "city of Philadelphia"])
def test_a_similar_name_is_found_among_many_longer_ones(name):
    titles = [*(f"Philadelphia street {number} Philadelphia" for number in range(300)), "Philadelphia", "Boston"]
    rows = found([name], titles)
    assert 300 in rows and 301 not in rows and len(rows) <= settings.RESCORED


@given(NAMES)
def test_work_in_slices_gives_what_it_gives_whole(names):
    whole = normal_form(pl.Series(names))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel, "_LEAST_SLICE", 1)
        assert normal_form(pl.Series(names)).equals(whole)
