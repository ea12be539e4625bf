"""Bags of terms: their weighting, and an inverted index over them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from suggestions.engine.arrays import (
    Array,
    Sparse,
    find,
    pair_keys,
    renumber_columns,
    sparse,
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
    # Sorting each term together with its place is twice as fast as `np.unique` with an inverse.
    entries = np.sort(pair_keys(bags.indices, np.arange(len(bags.indices))))
    in_order = (entries >> 32).astype(bags.indices.dtype)
    is_first = np.diff(in_order, prepend=-1) > 0
    columns = np.empty(len(entries), np.int32)
    columns[entries & 0xFFFFFFFF] = np.cumsum(is_first, dtype=np.int32) - 1
    terms, parts = in_order[is_first], (bags.data, columns, bags.indptr)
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
class Postings:
    """An inverted index of weighted bags."""

    terms: Array  # (n_terms,) sorted
    weights: Sparse  # (n_terms, n_bags)

    @classmethod
    def of(cls, bags: Sparse) -> "Postings":
        terms, narrow = compact(bags)
        return cls(terms, narrow.T.tocsr())

    def rows(self, terms: Array) -> Sparse:
        """(len(terms), n_bags), empty for a term that no bag holds."""
        at = find(self.terms, terms)
        known = np.flatnonzero(at >= 0)
        return sparse(known, at[known], 1, (len(terms), len(self.terms))) @ self.weights

    def search(self, queries: Sparse) -> Array:
        """(n_queries, n_bags) dot products of weighted bags with the indexed ones."""
        # The result is dense, so gathering each term's postings and letting `toarray` add them
        # up is twice as fast as a sparse product.
        asked = select_terms(queries, self.terms)
        found = self.weights[asked.indices]
        found.data *= np.repeat(asked.data, np.diff(found.indptr))
        parts = (found.data, found.indices, found.indptr[asked.indptr])
        return sp.csr_array(parts, shape=(asked.shape[0], found.shape[1])).toarray()


@dataclass(frozen=True)
class TermIndex:
    """Bags indexed by their TF-IDF weights, with how common each term is among them."""

    postings: Postings
    holders: Array  # (n_terms,) bags that hold the term
    occurrences: Array  # (n_terms,) its count over all bags

    @classmethod
    def of(cls, bags: Sparse, beside: "TermIndex | None" = None) -> "TermIndex":
        """Index `bags`, weighting terms as if they were one corpus with the index `beside`."""
        terms, narrow = compact(bags)
        holders = np.bincount(narrow.indices, minlength=len(terms)).astype(np.int32)
        occurrences = np.bincount(narrow.indices, narrow.data, len(terms)).astype(np.float32)
        all_holders, size = holders, bags.shape[0]
        if beside:
            all_holders = holders + take(beside.holders, find(beside.postings.terms, terms))
            size += beside.size
        weighted = tf_idf(narrow, inverse_frequency(all_holders, size)[narrow.indices])
        return cls(Postings(terms, weighted.T.tocsr()), holders, occurrences)

    @property
    def size(self) -> int:
        return self.postings.weights.shape[1]


def term_totals(indexes: Sequence[TermIndex], terms: Array) -> tuple[Array, Array]:
    """For each term, how many of the indexed bags hold it and how often it occurs in them."""
    holders, occurrences = np.zeros((2, *terms.shape), np.float32)
    for index in indexes:
        at = find(index.postings.terms, terms)
        holders += take(index.holders, at)
        occurrences += take(index.occurrences, at)
    return holders, occurrences


def term_idf(indexes: Sequence[TermIndex], terms: Array) -> Array:
    return inverse_frequency(term_totals(indexes, terms)[0], sum(one.size for one in indexes))
