"""An inverted index of a great many names, so that a few others need not be held against them all.

A look-up finds the owners of every exact name, variant and acronym, and of the names that share the most rare words.
Keys are hashed, so it may find a few more.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn

from glofin_graph.parallel import cores, sliced
from glofin_graph.retrieval import settings
from glofin_graph.retrieval.keys import MEETINGS
from glofin_graph.retrieval.names import Names

ENTRY_COLUMNS = pl.Schema({"key": pl.UInt32(), "owner": pl.UInt32(), "words": pl.UInt8()})
"""`words` is 0 where the key stands for a whole name. Else it is one of that many keys for a name's parts."""

_WAYS = dict.fromkeys(way for first, second, _ in MEETINGS for way in ((first, second), (second, first)))
_SORTS = list(dict.fromkeys(sort for _, sort in _WAYS))
_END_LETTERS = 6  # a slip in a long word leaves one end of the name as it was


def entries_of(names: pl.DataFrame) -> pl.DataFrame:
    """The index of a table of `owner` and `name`, sorted by key."""

    @sliced
    def entries(table: pl.DataFrame) -> pl.DataFrame:
        side = Names(table["name"])
        keys = pl.concat([*(_hashed(sort(side), number) for number, sort in enumerate(_SORTS)), _parts(side)])
        return keys.select("key", table["owner"].gather(keys["row"]), "words").unique()

    index = entries(names).cast(ENTRY_COLUMNS).sort("key")
    runs = index["key"].rle().struct["len"].to_numpy()
    return index.filter((pl.col("words") == 0) | pl.lit(np.repeat(runs <= settings.POSTINGS_PER_NAME, runs)))


def look_up(names: Names, owners: int, read_entries: Callable[[pl.Series], pl.DataFrame]) -> pl.Series:
    """Those of the `owners` that the names could mean. `read_entries` gives the entries that have some keys."""
    keyed = {sort: sort(names) for sort in _SORTS}
    whole = pl.concat(_hashed(keyed[ours], _SORTS.index(theirs)) for ours, theirs in _WAYS)
    parts = _parts(names)
    found = read_entries(pl.concat([whole["key"], parts["key"]]).unique().sort())
    met = found.filter(words=0)["owner"]
    return pl.concat([met, _nearest(parts, found.filter(pl.col("words") > 0), len(names), owners)]).unique().sort()


def hash_version() -> int:
    """Hashes hold only for one build of polars."""
    return int(pl.Series(["a name"]).hash().item())


def _hashed(keys: pl.DataFrame, seed: int, words: pl.Expr | None = None) -> pl.DataFrame:
    key = (pl.col("key").hash(seed) // 2**32).cast(pl.UInt32)
    return keys.drop_nulls("key").select("row", key, words=(pl.lit(0) if words is None else words).cast(pl.UInt8))


def _parts(names: Names) -> pl.DataFrame:
    """Each name's words, and its first and last letters."""
    form = pl.col("form")
    ends = "^" + form.str.head(_END_LETTERS), form.str.tail(_END_LETTERS) + "$"
    table = names.forms.to_frame("form").with_row_index("row").filter(form != "")
    parts = table.select("row", key=pl.concat_list(form.str.split(" "), *ends))
    return _hashed(
        parts.with_columns(size=pl.col("key").list.len()).explode("key"), len(_SORTS), pl.col("size").clip(1, 255)
    )


def _nearest(parts: pl.DataFrame, entries: pl.DataFrame, names: int, owners: int) -> pl.Series:
    """For each name, the owners with the highest Σ log(owners / those with the key) / √words over the shared keys."""
    entries = entries.sort(pl.all()).unique(["key", "owner"], keep="first", maintain_order=True)
    keys, found = entries["key"].unique().sort(), entries["owner"].unique().sort()
    if keys.is_empty():
        return found
    asked = parts.filter(pl.col("key").is_in(keys.implode()))
    weight = entries.select((1 + owners / pl.len().over("key")).log() / pl.col("words").sqrt()).to_series()
    places = keys.search_sorted(entries["key"]), found.search_sorted(entries["owner"])
    postings = csr_matrix((weight.to_numpy(), places), (len(keys), len(found)))  # the library takes no sparse array
    queries = csr_matrix((np.ones(asked.height), (asked["row"], keys.search_sorted(asked["key"]))), (names, len(keys)))
    return found.gather(sp_matmul_topn(queries, postings, settings.RESCORED, n_threads=cores()).indices)
