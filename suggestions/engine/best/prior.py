"""What ships with the product: general statistics of tags and words."""

from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, take
from suggestions.engine.best.lexicon import Lexicon
from suggestions.engine.best.usage import Usage
from suggestions.engine.terms import Postings, compact, select_terms


@dataclass(frozen=True)
class Prior:
    lexicon: Lexicon
    usage: Usage
    common: Array  # (n_common,) sorted: the concepts that several blogs use
    names: list[str]  # of each common concept
    profiles: Postings  # (n_common,) bags: the terms typical of posts with each
    terms: Array  # (n_terms,) sorted
    term_facts: Array  # (n_terms, 3) how common, how bunched within a post, how often in a tag
    vectors: Array  # (n_terms, width) int8 word vectors

    def facts(self, terms: Array) -> Array:
        return take(self.term_facts, find(self.terms, terms))

    def embed(self, bags: Sparse) -> Array:
        """(n, width) unit vectors; zero for a bag with no known term."""
        known = select_terms(bags, self.terms)
        used, narrow = compact(known)
        vectors = narrow @ self.vectors[used].astype(np.float32)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
