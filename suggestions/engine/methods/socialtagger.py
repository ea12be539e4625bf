"""SocialTagger (Subramanya and Liu, SSM 2008) and LSA, the baseline that it is compared with.

Both rank the other units by Pearson correlation (section 6.1), pool the tags of the nearest
with the author's own (6.2), and keep those that pass two filters (6.3).
"""

import re
from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, present, standardise, take
from suggestions.engine.methods.voting import VotingMethod
from suggestions.engine.model import tag_view
from suggestions.engine.pool import Batch, Neighbours, Pool
from suggestions.engine.view import BlogView
from suggestions.engine.votes import Candidates, vote

# With fewer authors than this, hardly any tag has two, so the filters count posts.
ENOUGH_AUTHORS = 10


@dataclass(frozen=True)
class _Pipeline(VotingMethod):
    directions: int  # E
    neighbours: int  # K
    reoccur: int  # ReOccur_Cutoff; 0 turns the filter off
    cooccur: int  # CoOccur_Cutoff; 0 turns the filter off
    sharpness: float = 1.0  # A neighbour's vote is its correlation to this power.

    def __post_init__(self) -> None:
        if self.directions < 2 or self.neighbours < 1:
            raise ValueError("a correlation needs 2 directions, and a vote needs 1 neighbour")
        if min(self.reoccur, self.cooccur, self.sharpness) < 0:
            raise ValueError("reoccur, cooccur and sharpness cannot be negative")

    @abstractmethod
    def correlations(self, pool: Pool, text: Array) -> Array:
        """(n, n_rows), given the queries' positions in the text space."""

    def rank(self, view: BlogView, pool: Pool, batch: Batch) -> tuple[Candidates, Neighbours]:
        text = pool.units.text_space.project(batch.bags)
        found = pool.nearest(batch, self.correlations(pool, text), self.neighbours)
        candidates = vote(pool, found, found.similarities**self.sharpness)
        candidates = candidates.plus(*_own_candidates(view, batch))
        return candidates.where(self._passes(view, pool, batch, candidates)), found

    def _pearson(self, queries: Array, rows: Array) -> Array:
        """Correlations over the first E columns, for `rows` that are standardised over all."""
        if self.directions < rows.shape[1]:
            rows = standardise(rows[:, : self.directions])
        return standardise(queries[:, : self.directions]) @ rows.T

    def _passes(self, view: BlogView, pool: Pool, batch: Batch, candidates: Candidates) -> Array:
        groups = pool.by_author
        if groups.shape[0] < ENOUGH_AUTHORS:
            groups = present(view.posts.labels)
        known = np.where(candidates.tags < groups.shape[1], candidates.tags, -1)
        users = np.bincount(groups.indices, minlength=groups.shape[1])
        passes = take(users, known) >= self.reoccur
        if self.cooccur and any(batch.tags):
            by_tag = groups.T.tocsr()
            for query, tags in enumerate(batch.tags):
                # A tag that nobody has used yet can vouch for nothing, so it is not asked to.
                if used := [tag for tag in tags if tag < len(users) and users[tag]]:
                    rows = candidates.queries == query
                    shared = (by_tag[used] @ groups).max(axis=0).toarray()
                    passes[rows] &= take(shared, known[rows]) >= self.cooccur
        return passes


def _own_candidates(view: BlogView, batch: Batch) -> tuple[Array, Array, Array]:
    """The author's tags, and the words of those that are phrases. They bring no votes."""
    vocabulary, pairs = view.vocabulary, []
    for query, tags in enumerate(batch.tags):
        for tag in tags:
            pairs.append((query, tag))
            words = re.split(r"[ _-]+", vocabulary.keys[tag])
            if len(words) > 1:
                words = [word for word in words if view.layer.analyzer.terms(word)]
                pairs += [(query, vocabulary.add(word, word)) for word in words]
    queries, columns = np.array(pairs, np.int64).reshape(-1, 2).T
    return queries, columns, np.zeros(len(pairs))


@dataclass(frozen=True)
class SocialTagger(_Pipeline):
    """Correlates the query's projected text with every other unit's projected tags."""

    def correlations(self, pool: Pool, text: Array) -> Array:
        units = pool.units
        projected = units.text_directions.project(text)
        result = np.zeros((len(text), len(pool.blogs)), np.float32)
        result[:, : len(units.blogs)] = self._pearson(projected, units.cca_rows)
        # The blog's changed tags are projected afresh, so that a decision counts at once.
        rows = pool.relabelled_rows
        own = units.tag_space.project(tag_view(pool.labels[rows], pool.vocabulary))
        own = standardise(units.tag_directions.project(own))
        result[:, rows] = self._pearson(projected, own)
        return result


@dataclass(frozen=True)
class LSA(_Pipeline):
    """Correlates the query's text with every other unit's text, in the SVD's space."""

    def correlations(self, pool: Pool, text: Array) -> Array:
        parts = (pool.units.lsa_rows, pool.added.lsa_rows)
        return np.hstack([self._pearson(text, rows) for rows in parts])
