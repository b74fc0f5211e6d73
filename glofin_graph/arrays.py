"""Array types and the few array helpers that several engines share."""

from collections import deque
from collections.abc import Callable
from typing import Any, cast

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from glofin_graph.parallel import on_threads

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Bools = NDArray[np.bool_]
type Sparse = csr_array[Any, tuple[int, int]]

_ROWS_AT_ONCE = 8192


def compiled[Kernel: Callable[..., Any]](kernel: Kernel) -> Kernel:
    """Compile with numba, once per installation, to run without the interpreter lock."""
    import numba

    return cast(Kernel, numba.njit(cache=True, nogil=True)(kernel))


def indicator(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> Sparse:
    """A boolean matrix that is true at the given cells."""
    cells = np.asarray(rows, dtype=np.int32), np.asarray(columns, dtype=np.int32)
    return csr_array((np.ones(len(cells[0]), dtype=bool), cells), shape=shape)


def row_columns(matrix: Sparse, row: int) -> Ints:
    """The columns that a row fills."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def unit(vectors: Floats) -> Floats:
    """Scale rows to length 1, in place. A row of zeros stays as it is."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-9)[:, None]
    return vectors


def by_blocks(rows: Callable[[slice], ArrayLike], shape: tuple[int, ...]) -> Floats:
    """An array that `rows` fills block by block, on all the cores and with little memory besides."""
    filled = np.empty(shape, dtype=np.float32)

    def fill(start: int) -> None:
        filled[start : start + _ROWS_AT_ONCE] = rows(slice(start, start + _ROWS_AT_ONCE))

    starts = range(0, len(filled), _ROWS_AT_ONCE)
    deque(on_threads(fill, starts) if len(starts) > 2 else map(fill, starts), maxlen=0)
    return filled


def main_axes(vectors: Floats, count: int) -> Floats:
    """Dimensions × count: the directions in which the rows are longest."""
    axes: Floats = np.linalg.eigh(vectors.T @ vectors)[1][:, -count:]
    return axes


def paired_dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[left_rows[i]] · right[right_rows[i]]` for each i."""
    return by_blocks(lambda at: np.einsum("ij,ij->i", left[left_rows[at]], right[right_rows[at]]), (len(left_rows),))


def paired_sparse_dots(left: Sparse, left_rows: Ints, right: Sparse, right_rows: Ints) -> Floats:
    """`paired_dots` for sparse rows."""
    return by_blocks(lambda at: left[left_rows[at]].multiply(right[right_rows[at]]).sum(axis=1), (len(left_rows),))


def numbered(*columns: Ints) -> tuple[Ints, Ints]:
    """Number the distinct rows of some columns: the first row with each number, and each row's number."""
    key = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    _, first, numbers = np.unique(key, return_index=True, return_inverse=True)
    return first, numbers


def ranks(groups: Ints, scores: ArrayLike) -> Ints:
    """Each row's place in its group, from 0 for the highest score; the earliest wins a tie."""
    order = np.lexsort([-np.asarray(scores, dtype=np.float64), groups])
    places = np.empty(len(groups), dtype=np.int64)
    places[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return places


def together(groups: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Every ordered pair of two of the given rows that are in one group."""
    table = pl.DataFrame({"group": groups[rows], "row": rows})
    joined = table.join(table, on="group", maintain_order="left_right").filter(pl.col("row") != pl.col("row_right"))
    return joined["row"].to_numpy(), joined["row_right"].to_numpy()


def best_of_each(groups: Ints, *keys: Floats | Ints | Bools) -> Bools:
    """Mark the row of each group with the highest keys, compared in order; the earliest wins a tie."""
    order = np.lexsort([-key.astype(np.float64) for key in reversed(keys)] + [groups])
    best = np.zeros(len(groups), dtype=bool)
    best[order[np.unique(groups[order], return_index=True)[1]]] = True
    return best
