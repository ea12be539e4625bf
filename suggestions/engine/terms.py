"""Bags of terms: their weighting, and an inverted index over them."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from suggestions.engine.arrays import (
    Array,
    Sparse,
    find,
    renumber_columns,
    take,
    unit_rows,
    with_values,
)
from suggestions.engine.text import TERM_SPACE


def select_terms(bags: Sparse, terms: Array) -> Sparse:
    """(n, len(terms)): the bags' columns for the sorted `terms`."""
    return renumber_columns(bags, find(terms, bags.indices), len(terms))


def compact(bags: Sparse) -> tuple[Array, Sparse]:
    """The terms that occur, and the bags with a column for each of them only."""
    terms, columns = np.unique(bags.indices, return_inverse=True)
    parts = (bags.data, columns.astype(np.int32), bags.indptr)
    return terms, sp.csr_array(parts, shape=(bags.shape[0], len(terms)))


def mix_bags(amounts: Sparse, bags: Sparse) -> Sparse:
    """`amounts @ bags`, without the scratch row as wide as TERM_SPACE that scipy would take."""
    terms, narrow = compact(bags)
    mixed = sp.csr_array(amounts @ narrow)
    mixed.sort_indices()
    parts = (mixed.data, terms[mixed.indices], mixed.indptr)
    return sp.csr_array(parts, shape=(mixed.shape[0], TERM_SPACE))


def inverse_frequency(holders: Array, size: int) -> Array:
    """The IDF of terms that `holders` of `size` bags hold."""
    return np.log((size + 1) / (holders + 0.5)).astype(np.float32)


def tf_idf(bags: Sparse, idf: Array) -> Sparse:
    """Unit rows of (1 + log count) × IDF, given the IDF of each entry."""
    return unit_rows(with_values(bags, (1 + np.log(bags.data.clip(min=1))) * idf))


@dataclass(frozen=True)
class TermIndex:
    """Which bags hold each term, with its TF-IDF weight in them."""

    terms: Array  # (n_terms,) sorted
    holders: Array  # (n_terms,) bags that hold the term
    occurrences: Array  # (n_terms,) its count over all bags
    postings: Sparse  # (n_terms, n_bags)

    @classmethod
    def of(cls, bags: Sparse, beside: "TermIndex | None" = None) -> "TermIndex":
        """Index `bags`, weighting terms as if they were one corpus with the index `beside`."""
        terms, narrow = compact(bags)
        holders = np.bincount(narrow.indices, minlength=len(terms)).astype(np.int32)
        occurrences = np.bincount(narrow.indices, narrow.data, len(terms)).astype(np.float32)
        all_holders, size = holders, bags.shape[0]
        if beside:
            all_holders = holders + take(beside.holders, find(beside.terms, terms))
            size += beside.size
        weighted = tf_idf(narrow, inverse_frequency(all_holders, size)[narrow.indices])
        return cls(terms, holders, occurrences, weighted.T.tocsr())

    @property
    def size(self) -> int:
        return self.postings.shape[1]

    def search(self, queries: Sparse) -> Array:
        """(n_queries, n_bags) dot products of weighted bags with the indexed ones."""
        return (select_terms(queries, self.terms) @ self.postings).toarray()
