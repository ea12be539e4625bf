"""AutoTag (Mishne, WWW 2006): search for similar posts, count their tags, favour your own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from suggestions.engine.arrays import Sparse, largest_per_row, row_numbers
from suggestions.engine.methods.voting import VotingMethod
from suggestions.engine.pool import Batch, Neighbours, Pool
from suggestions.engine.terms import TermIndex, term_idf, term_totals, tf_idf
from suggestions.engine.view import BlogView
from suggestions.engine.votes import Candidates, vote

_TIE_BREAK = 1e-3  # Among tags with equal counts, those of better results come first.


@dataclass(frozen=True)
class AutoTag(VotingMethod):
    query_terms: int
    neighbours: int
    boost: float  # Multiplies the count of a tag that the blog already uses.

    def __post_init__(self) -> None:
        if min(self.query_terms, self.neighbours, self.boost) < 1:
            raise ValueError("query_terms, neighbours and boost must be at least 1")

    def rank(self, view: BlogView, pool: Pool, batch: Batch) -> tuple[Candidates, Neighbours]:
        indexes = pool.added.indexes
        query = self._distinctive_terms(indexes, batch.bags)
        query = tf_idf(query, term_idf(indexes, query.indices))
        scores = np.hstack([index.postings.search(query) for index in indexes])
        found = pool.nearest(batch, scores, self.neighbours)
        counted = vote(pool, found, 1 + _TIE_BREAK * found.similarities)
        boosts = np.where(np.isin(counted.tags, list(view.own_tags)), self.boost, 1)
        return replace(counted, scores=counted.scores * boosts), found

    def _distinctive_terms(self, indexes: Sequence[TermIndex], bags: Sparse) -> Sparse:
        """Each bag's terms with the highest log-likelihood ratio against the corpus."""
        here, there = bags.data.astype(np.float64), term_totals(indexes, bags.indices)[1]
        size_here = bags.sum(axis=1)[row_numbers(bags.indptr)]
        size_there = max(sum(index.occurrences.sum() for index in indexes), 1)
        rate = (here + there) / (size_here + size_there)
        ratio = here * np.log(here / (rate * size_here))
        ratio += there * np.log(there.clip(min=1) / (rate * size_there))
        signed = np.where(here / size_here >= rate, ratio, -ratio)
        # A term that the corpus lacks can find nothing, however distinctive it is.
        return largest_per_row(bags, self.query_terms, by=np.where(there > 0, signed, -np.inf))
