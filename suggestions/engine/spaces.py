"""The low-dimensional spaces of LSA and CCA, once fitted."""

from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, Sparse
from suggestions.engine.terms import select_terms, tf_idf


@dataclass(frozen=True)
class LatentSpace:
    """The leading right singular vectors of one view's TF-IDF matrix."""

    terms: Array  # (n_terms,) sorted
    idf: Array  # (n_terms,)
    basis: Array  # (n_terms, rank); zero columns past the data's own rank

    def project(self, bags: Sparse) -> Array:
        """(n, rank); a zero row for a bag with no known term."""
        known = select_terms(bags, self.terms)
        return tf_idf(known, self.idf[known.indices]) @ self.basis


@dataclass(frozen=True)
class Directions:
    """One view's canonical directions: the paper's U for tags, and its V for text."""

    mean: Array  # (rank,)
    weights: Array  # (rank, n_directions), the most correlated first

    def project(self, latent: Array) -> Array:
        """(n, n_directions). A zero row stays zero: knowing nothing is not a position."""
        return (latent - self.mean) @ self.weights * np.any(latent, axis=1, keepdims=True)
