"""Array types and the few array helpers that several engines share."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"

_PAIRS_AT_ONCE = 8192

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(kernel: Kernel) -> Kernel:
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


def paired_dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[left_rows[i]] · right[right_rows[i]]` for each i."""
    dots = np.empty(len(left_rows), dtype=np.float32)
    for start in range(0, len(dots), _PAIRS_AT_ONCE):
        block = slice(start, start + _PAIRS_AT_ONCE)
        dots[block] = np.einsum("ij,ij->i", left[left_rows[block]], right[right_rows[block]])
    return dots
