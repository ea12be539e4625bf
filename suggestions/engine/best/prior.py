"""What ships with the product: general statistics of tags and words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, sparse, take, unit_length
from suggestions.engine.best.lexicon import Lexicon
from suggestions.engine.best.surroundings import Surroundings
from suggestions.engine.best.usage import Usage
from suggestions.engine.terms import Postings, compact, select_terms
from suggestions.engine.text import TERM_SPACE


@dataclass(frozen=True, eq=False)
class Prior:
    lexicon: Lexicon
    usage: Usage
    common: Array  # (n_common,) sorted: the concepts that several blogs use
    names: list[str]  # of each common concept
    profiles: Postings  # (n_common,) bags: the terms typical of posts with each
    terms: Array  # (n_terms,) sorted
    term_facts: Array  # (n_terms, 3) how common, how bunched within a post, how often in a tag
    surroundings: Surroundings
    vectors: Array  # (n_terms, width) int8 word vectors

    @cached_property
    def popularity(self) -> Array:
        """(n_common,) grows with the number of blogs that use each."""
        return self.usage.features(self.common)["blogs"]

    def facts(self, terms: Array) -> Array:
        return take(self.term_facts, find(self.terms, terms))

    def embed(self, bags: Sparse) -> Array:
        """(n, width) unit vectors; zero for a bag with no known term."""
        known = select_terms(bags, self.terms)
        used, narrow = compact(known)
        vectors = narrow @ self.vectors[used].astype(np.float32)
        return unit_length(vectors)

    def embed_names(self, words: Array) -> Array:
        """The same as `embed`, for rows of terms padded with 0."""
        rows, places = np.nonzero(words)
        return self.embed(sparse(rows, words[rows, places], 1, (len(words), TERM_SPACE)))
