"""A blog's texts, arranged for searches. They outlast its decisions."""

from functools import cached_property, lru_cache

import numpy as np

from suggestions.engine.arrays import Array, find, stacked_rows, unit_length
from suggestions.engine.best.own_texts import own_texts
from suggestions.engine.layer import Layer
from suggestions.engine.terms import Postings, compact
from suggestions.engine.tokens import Tokens
from suggestions.engine.word_vectors import embed_names, word_vectors

_RIDGE, _STEPS = 1.0, 8


class Archive:
    """Every (n_posts,) array is in the order of `layer.posts`."""

    def __init__(self, layer: Layer) -> None:
        self.texts = texts = own_texts(layer)
        self.counts = Postings.of(stacked_rows(layer.model.bags, layer.added.bags, layer.rows))
        fitted = layer.model.knowledge.sketches.vectors
        terms, self.sketches = compact(stacked_rows(fitted, texts.sketches.vectors, layer.rows))
        self.salience = Postings(terms, self.sketches.T.tocsr())
        self.by_date = np.argsort(layer.posts.days, kind="stable")

    @cached_property
    def tokens(self) -> Tokens:
        """Every text is read for this, so it serves only where the indexes cannot."""
        layer = self.texts.layer
        texts = layer.read_texts(layer.posts.ids.tolist())
        return Tokens.of((layer.analyzer.language, *text) for text in texts)

    def weights_of(self, postings: Postings, terms: list[int]) -> Array:
        """(len(terms), n_posts)"""
        at = find(postings.terms, np.array(terms))
        weights = np.zeros((len(terms), len(self.by_date)), np.float32)
        weights[at >= 0] = postings.weights[at[at >= 0]].toarray()
        return weights

    def closeness_to_name(self, terms: list[int]) -> Array:
        words = np.array([terms or [0]])
        known = find(word_vectors().terms, words) >= 0  # Else a made-up name would find posts.
        return self.texts.meanings @ embed_names(words * known)[0]

    def closeness_to_posts(self, weights: Array) -> Array:
        return self.texts.meanings @ unit_length((weights @ self.texts.meanings)[None])[0]

    def likeness(self, weights: Array) -> Array:
        """Each post's cosines with all the others, summed with these weights."""
        return self.sketches @ (self.salience.weights @ weights) - weights

    def regress(self, targets: Array, known: Array) -> Array:
        """What the other `known` posts predict for each, by kernel ridge regression."""
        # A few steps of conjugate gradients settle the order, which is all that matters here.
        solution, residual = np.zeros_like(targets), targets * known
        direction, error = residual, residual @ residual
        for _ in range(_STEPS):
            if error < 1e-6:
                break
            image = known * self.likeness(direction) + (1 + _RIDGE) * direction
            step = error / (direction @ image)
            solution, residual = solution + step * direction, residual - step * image
            before, error = error, residual @ residual
            direction = residual + error / before * direction
        return self.likeness(solution)

    def around(self, values: Array, reach: int) -> Array:
        """The sum of the values of the posts written just before and after each."""
        window = np.exp(-np.abs(np.arange(-3 * reach, 3 * reach + 1)) / reach)
        window[3 * reach] = 0
        sums = np.empty(len(values), np.float32)
        sums[self.by_date] = np.convolve(values[self.by_date], window)[3 * reach : -3 * reach]
        return sums


archive_of = lru_cache(maxsize=4)(Archive)
