"""Array operations that the rest of the engine shares."""

from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Sparse: TypeAlias = sp.csr_array


def find(sorted_keys: Array, keys: Array) -> Array:
    """The position of each key in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(np.shape(keys), -1)
    if keys.ndim == 1 and len(keys) > 2000 and (keys[1:] < keys[:-1]).any():
        # Searching in order keeps to the cache, which more than pays for the sort.
        order, places = np.argsort(keys), np.empty(len(keys), np.int64)
        places[order] = find(sorted_keys, keys[order])
        return places
    at = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys.take(at) == keys, at, -1)


def take(values: Array, at: Array, missing: float = 0) -> Array:
    """`values[at]`, with `missing` where `at` is -1."""
    if not len(values):
        return np.full(at.shape + values.shape[1:], missing, values.dtype)
    result = values.take(at, 0)
    result[at < 0] = missing
    return result


def row_numbers(offsets: Array) -> Array:
    """The row of each entry, for rows that start at `offsets` (a CSR matrix's `indptr`)."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def pair_keys(firsts: Array, seconds: Array) -> Array:
    """One sortable number for each pair."""
    return firsts.astype(np.int64) << 32 | seconds.astype(np.int64)


def sparse(rows: Any, columns: Any, values: Any, shape: tuple[int, int]) -> Sparse:
    """A float32 matrix from its entries; repeated entries add up."""
    places = (np.asarray(rows, np.int32), np.asarray(columns, np.int32))
    data = np.broadcast_to(np.asarray(values, np.float32), places[0].shape)
    return sp.csr_array((data, places), shape=shape)


def with_values(matrix: Sparse, values: Array) -> Sparse:
    """A matrix with the same entries and other values."""
    data = values.astype(np.float32, copy=False)
    return sp.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def present(matrix: Sparse) -> Sparse:
    """1 wherever the matrix has an entry."""
    return with_values(matrix, np.ones(matrix.nnz, np.float32))


def keep_entries(matrix: Sparse, keep: Array) -> Sparse:
    """The matrix without the entries for which `keep` is false."""
    kept = np.flatnonzero(keep)
    offsets = np.searchsorted(kept, matrix.indptr).astype(matrix.indices.dtype)
    return sp.csr_array((matrix.data[kept], matrix.indices[kept], offsets), shape=matrix.shape)


def renumber_columns(matrix: Sparse, columns: Array, width: int) -> Sparse:
    """Move each entry to its place in `columns`, dropping those whose place is -1."""
    parts = (matrix.data, columns.astype(np.int32), matrix.indptr)
    return keep_entries(sp.csr_array(parts, shape=(matrix.shape[0], width)), columns >= 0)


def group_ranks(groups: Array, values: Array) -> Array:
    """Each value's rank within its group, 0 for the largest."""
    # A float's bits sort as it does once the negatives are mirrored. One integer sort is
    # several times as fast as lexsort.
    bits = (-values).astype(np.float32).view(np.int32).astype(np.int64)
    order = np.argsort((groups.astype(np.int64) << 32) + (bits ^ (bits >> 31 & 0x7FFFFFFF)))
    in_order = groups[order]
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order)) - np.searchsorted(in_order, in_order)
    return ranks


def largest_per_row(matrix: Sparse, count: int, by: Array) -> Sparse:
    """The matrix with only the `count` entries of each row whose value in `by` is largest."""
    return keep_entries(matrix, group_ranks(row_numbers(matrix.indptr), by) < count)


def top_columns(scores: Array, count: int) -> tuple[Array, Array]:
    """The columns of each row's `count` largest scores, best first, and those scores."""
    if count < scores.shape[1]:
        columns = np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)
    else:
        columns = np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
    best = np.take_along_axis(scores, columns, axis=1)
    order = np.argsort(-best, axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1), np.take_along_axis(best, order, axis=1)


def unit_rows(matrix: Sparse) -> Sparse:
    """Each row scaled to length 1."""
    rows = row_numbers(matrix.indptr)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, minlength=matrix.shape[0]))
    return with_values(matrix, matrix.data / lengths.astype(np.float32).clip(min=1e-9)[rows])


def unit_length(rows: Array) -> Array:
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(min=1e-9)[:, None]


def standardise(rows: Array) -> Array:
    """Centre and scale each row, so that the dot product of two is their Pearson correlation."""
    return unit_length(rows - rows.mean(axis=1, keepdims=True))


def stacked_rows(fitted: Sparse, added: Sparse, rows: Array) -> Sparse:
    """These rows of the two matrices set one above the other, without copying all of both."""
    late = rows >= fitted.shape[0]
    if not late.any():
        return fitted[rows]
    both = sp.vstack([fitted[rows[~late]], added[rows[late] - fitted.shape[0]]], format="csr")
    return both[np.argsort(np.argsort(late, kind="stable"))]
