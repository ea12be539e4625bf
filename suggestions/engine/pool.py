"""The units that may vote on a blog's tags: the model's, then the blog's added ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suggestions.engine.arrays import Array, Sparse, present, sparse, top_columns
from suggestions.engine.layer import Added
from suggestions.engine.model import Units
from suggestions.engine.vocabulary import Vocabulary


@dataclass(frozen=True)
class Batch:
    """Posts or blogs to suggest for."""

    bags: Sparse  # (n, TERM_SPACE)
    tags: list[list[int]]  # The columns of the tags that each already has.
    rows: Array  # (n,) its own row in the pool, or -1


@dataclass(frozen=True)
class Neighbours:
    rows: Array  # (n, k) pool rows, nearest first
    similarities: Array  # (n, k); 0 marks an empty place


@dataclass(frozen=True)
class Pool:
    units: Units
    added: Added
    blog: int
    own_rows: Array
    vocabulary: Vocabulary
    labels: Sparse  # (n_rows, n_tags) as they are now; empty for a unit that must not be seen

    @cached_property
    def blogs(self) -> Array:
        return np.concatenate([self.units.blogs, np.full(self.added.bags.shape[0], self.blog)])

    @cached_property
    def tagged(self) -> Array:
        return np.diff(self.labels.indptr) > 0

    @cached_property
    def own_labels(self) -> Sparse:
        return self.labels[self.own_rows]

    @cached_property
    def relabelled_rows(self) -> Array:
        """The blog's rows that the model lacks, or has with other tags."""
        is_fitted = self.own_rows < len(self.units.blogs)
        fitted = self.own_rows[is_fitted]
        before = self.units.labels[fitted]
        before.resize((len(fitted), self.labels.shape[1]))
        changed = (self.labels[fitted] != before).sum(axis=1) > 0
        return np.concatenate([fitted[changed], self.own_rows[~is_fitted]])

    @cached_property
    def by_author(self) -> Sparse:
        """(n_authors, n_tags): 1 where an author has used a tag."""
        rows = np.flatnonzero(self.tagged)
        authors, numbers = np.unique(self.blogs[rows], return_inverse=True)
        return present(sparse(numbers, rows, 1, (len(authors), len(self.blogs))) @ self.labels)

    def nearest(self, batch: Batch, similarities: Array, count: int) -> Neighbours:
        """The most similar tagged units of each query, other than itself."""
        usable = similarities * self.tagged
        inside = np.flatnonzero(batch.rows >= 0)
        usable[inside, batch.rows[inside]] = 0
        rows, best = top_columns(usable, count)
        return Neighbours(rows, np.where(best > 1e-6, best, 0))
