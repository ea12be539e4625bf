"""Tags put forward by a query's neighbours."""

from dataclasses import dataclass, fields

import numpy as np

from suggestions.engine.arrays import Array, pair_keys, row_numbers
from suggestions.engine.pool import Neighbours, Pool


@dataclass(frozen=True)
class Candidates:
    """A table with one row for each pair of query and tag."""

    queries: Array
    tags: Array
    scores: Array
    votes: Array  # How many of the query's neighbours carry the tag.
    examples: Array  # The pool row of the nearest one from the blog itself, or -1.

    def where(self, keep: Array) -> "Candidates":
        return Candidates(*(getattr(self, column.name)[keep] for column in fields(self)))

    def plus(self, queries: Array, tags: Array, scores: Array) -> "Candidates":
        """With these scores added, in new rows where needed."""
        nothing = np.zeros(len(tags), np.int64)
        more = Candidates(queries, tags, scores, nothing, nothing - 1)
        return _total(
            *(np.concatenate([getattr(t, c.name) for t in (self, more)]) for c in fields(self))
        )


def _total(queries: Array, tags: Array, scores: Array, votes: Array, rows: Array) -> Candidates:
    pairs, pair = np.unique(pair_keys(queries, tags), return_inverse=True)
    named = np.flatnonzero(rows >= 0)
    with_example, first = np.unique(pair[named], return_index=True)
    examples = np.full(len(pairs), -1)
    examples[with_example] = rows[named[first]]
    totals = np.bincount(pair, scores, len(pairs)), np.bincount(pair, votes, len(pairs)).astype(int)
    return Candidates(pairs >> 32, pairs & 0xFFFFFFFF, *totals, examples)


def strengths(uses: Array, most: Array | float) -> Array:
    """How firmly a unit carries a tag, up to 1. A post carries all of its tags fully; for
    a blog, a tag that it used once counts for less than the one that it uses `most`."""
    return np.log1p(uses) / np.log1p(np.maximum(most, 1))


def vote(pool: Pool, neighbours: Neighbours, weights: Array) -> Candidates:
    """Give each tag of each neighbour that neighbour's weight, of shape (n, k)."""
    queries, places = np.nonzero(neighbours.similarities)
    rows = neighbours.rows[queries, places]
    labels = pool.labels[rows]
    voter = row_numbers(labels.indptr)
    most = np.zeros(len(rows), np.float32)
    np.maximum.at(most, voter, labels.data)
    scores = weights[queries, places][voter] * strengths(labels.data, most[voter])
    own_rows = np.where(pool.blogs[rows] == pool.blog, rows, -1)
    return _total(queries[voter], labels.indices, scores, np.ones(len(voter)), own_rows[voter])
