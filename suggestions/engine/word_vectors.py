"""The shipped vectors of English words, which link texts and names that share no word."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from suggestions.engine import storage
from suggestions.engine.arrays import Array, Sparse, find, sparse, unit_length
from suggestions.engine.terms import compact
from suggestions.engine.text import TERM_SPACE

SHIPPED_FOLDER = Path(__file__).with_name("shipped_words")


@dataclass(frozen=True)
class WordVectors:
    terms: Array  # (n_terms,) sorted
    vectors: Array  # (n_terms, width) int8

    def of(self, terms: Array) -> Array:
        """(len(terms), width). An unknown term borrows some word's vector and reverses it, so
        that it is like itself and like nothing else."""
        at = find(self.terms, terms)
        vectors = self.vectors.take(np.where(at < 0, terms % len(self.terms), at), 0)
        vectors[at < 0] = vectors[at < 0, ::-1]
        return vectors.astype(np.float32)


@cache
def word_vectors() -> WordVectors:
    return storage.load(WordVectors, SHIPPED_FOLDER)


def embed(bags: Sparse) -> Array:
    """(n, width) unit vectors; zero for an empty bag."""
    terms, narrow = compact(bags)
    return unit_length(narrow @ word_vectors().of(terms))


def embed_names(words: Array) -> Array:
    """The same as `embed`, for rows of terms padded with 0."""
    rows, places = np.nonzero(words)
    return embed(sparse(rows, words[rows, places], 1, (len(words), TERM_SPACE)))
