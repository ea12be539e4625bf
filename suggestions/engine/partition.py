"""Dividing a large corpus into groups of similar blogs: the coarse level of neighbour search."""

import warnings
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import scipy.sparse as sp

from suggestions.engine.arrays import (
    Array,
    Sparse,
    largest_per_row,
    present,
    sparse,
    unit_rows,
    with_values,
)
from suggestions.engine.best.method import shipped
from suggestions.engine.languages import detect_language
from suggestions.engine.terms import Postings, compact, mix_bags
from suggestions.engine.text import TERM_SPACE
from suggestions.engine.tokens import Tokens

Centre: TypeAlias = list[tuple[int, float]]  # (term, weight)

_TEXT_READ, _BLOG_TERMS, _CENTRE_TERMS = 2000, 150, 1500
_LEAST_HALF = 0.25


def profiles(blogs: Iterable[Sequence[str]]) -> Sparse:
    """(n_blogs, TERM_SPACE) unit rows: the telling terms of each blog's sample of texts."""
    owners, texts = list[int](), list[tuple[str, str, str]]()
    count = 0
    for count, sample in enumerate(blogs, start=1):
        language = detect_language(sample)
        owners += [count - 1] * len(sample)
        texts += [(language, "", text[:_TEXT_READ]) for text in sample]
    membership = sparse(owners, np.arange(len(texts)), 1, (count, len(texts)))
    holders = mix_bags(membership, present(Tokens.of(texts).bags))
    # The shipped statistics stand in for IDF, so that a profile depends on no other blog.
    weights = holders.data / (2 + shipped().prior.facts(holders.indices)[:, 0])
    return unit_rows(largest_per_row(with_values(holders, weights), _BLOG_TERMS, weights))


def centre(rows: Sparse, sizes: Array) -> Centre:
    total = mix_bags(sp.csr_array(np.sqrt(sizes)[None], dtype=np.float32), rows)
    top = unit_rows(largest_per_row(total, _CENTRE_TERMS, total.data))
    return list(zip(top.indices.tolist(), top.data.astype(float).round(5).tolist(), strict=True))


def nearest(rows: Sparse, centres: Sequence[Centre]) -> Array:
    """For each profile, the place of the most similar centre."""
    entries = [(place, *entry) for place, one in enumerate(centres) for entry in one]
    places, terms, weights = np.array(entries).reshape(-1, 3).T
    index = Postings.of(sparse(places, terms, weights, (len(centres), TERM_SPACE)))
    return index.search(rows).argmax(axis=1)


def divide(rows: Sparse, sizes: Array, most: int) -> list[Array]:
    """Groups of rows whose sizes add up to at most `most`, by bisecting k-means."""
    from sklearn.cluster import KMeans  # Slow to import, and pages only need `nearest`.

    if sizes.sum() <= most or len(sizes) < 2:
        return [np.arange(len(sizes))]
    _, narrow = compact(rows)
    leaning = np.zeros(len(sizes))
    if narrow.nnz:
        clusters = KMeans(2, n_init=3, max_iter=20, random_state=0)
        with warnings.catch_warnings(action="ignore"):  # It complains if all blogs are alike.
            distances = clusters.fit_transform(narrow, sample_weight=np.sqrt(sizes)) ** 2
        leaning = distances[:, 0] - distances[:, 1]
    order = np.argsort(leaning, kind="stable")
    # Left to itself, k-means would peel off odd blogs a few at a time.
    bounds = np.searchsorted(sizes[order].cumsum() / sizes.sum(), [_LEAST_HALF, 1 - _LEAST_HALF])
    cut = np.clip((leaning < 0).sum(), bounds[0] + 1, bounds[1]).clip(1, len(sizes) - 1)
    halves = np.split(order, [cut])
    return [half[group] for half in halves for group in divide(rows[half], sizes[half], most)]
