"""Tables with a row for each pair of query and concept, known by `pair_keys`."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from suggestions.engine.arrays import Array, find, group_ranks, pair_keys, take, top_columns

Features: TypeAlias = dict[str, Array]


def group(keys: Array) -> tuple[Array, Array, Array]:
    """The distinct keys, an order that brings equal ones together, and where each run starts."""
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return keys[order[starts]], order, starts


def totals(keys: Array, values: Array) -> tuple[Array, Array]:
    """The distinct keys, and the sum of the rows of `values` for each."""
    distinct, order, starts = group(keys)
    return distinct, np.add.reduceat(values[order], starts)


def best_pairs(keys: Array, scores: Array, count: int) -> Array:
    """The `count` highest scored pairs of each query."""
    return keys[(group_ranks(keys >> 32, scores) < count) & (scores > 0)]


def best_columns(scores: Array, concepts: Array, count: int) -> Array:
    """The same for (n_queries, len(concepts)) scores."""
    columns, best = top_columns(scores, count)
    queries, places = np.nonzero(best > 0)
    return pair_keys(queries, concepts[columns[queries, places]])


def cells(matrix: Array, queries: Array, columns: Array) -> Array:
    """`matrix[queries, columns]`, with 0 where the column is -1."""
    return take(matrix.ravel(), np.where(columns < 0, -1, queries * matrix.shape[1] + columns))


@dataclass(frozen=True)
class Table:
    keys: Array  # sorted
    columns: Features

    def at(self, keys: Array) -> Features:
        """The rows of these pairs; zeros for those that the table lacks."""
        rows = find(self.keys, keys)
        return {name: take(column, rows) for name, column in self.columns.items()}


def signed_root(values: Array) -> Array:
    """Spreads out the small values, where most of a vote's meaning is."""
    return np.sign(values) * np.sqrt(np.abs(values))
