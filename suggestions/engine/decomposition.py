"""Fitting the spaces: truncated SVD, and regularised CCA on top of it."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from suggestions.engine.arrays import Array, Sparse
from suggestions.engine.spaces import Directions, LatentSpace
from suggestions.engine.terms import inverse_frequency, select_terms, tf_idf

MAX_TERMS = 30_000
_NEGLIGIBLE = 1e-4  # Below this a singular value is rounding noise.


def fit_latent_space(bags: Sparse, rank: int) -> tuple[LatentSpace, Array]:
    """The space of the commonest terms, and the bags' (n, rank) positions in it."""
    terms, holders = np.unique(bags.indices, return_counts=True)
    common = np.sort(np.argsort(-holders, kind="stable")[:MAX_TERMS])
    terms, idf = terms[common], inverse_frequency(holders[common], bags.shape[0])
    known = select_terms(bags, terms)
    weighted = tf_idf(known, idf[known.indices])
    basis = np.zeros((len(terms), rank), np.float32)
    if found := min(rank, *weighted.shape):
        _, strengths, axes = randomized_svd(weighted, found, n_iter=3, random_state=0)
        basis[:, :found] = axes.T * (strengths > _NEGLIGIBLE)
    return LatentSpace(terms, idf, basis), weighted @ basis


def fit_cca(
    text: Array, tags: Array, directions: int, ridge: float
) -> tuple[Directions, Directions, Array]:
    """CCA of two (n, rank) views: the text's directions, the tags', and their correlations.

    Each view is whitened by (C + ridge × its mean variance × I)^-1/2, and the SVD of the
    whitened cross-covariance gives the directions. A ridge of 0 is classical CCA.
    """
    size = max(len(text), 1)
    means = [view.sum(axis=0) / np.float32(size) for view in (text, tags)]
    text, tags = text - means[0], tags - means[1]
    whiteners = [_whitener(view.T @ view / size, ridge) for view in (text, tags)]
    cross = whiteners[0].T @ (text.T @ tags / size) @ whiteners[1]
    left, correlations, right = np.linalg.svd(cross, full_matrices=False)
    found = min(directions, int((correlations > _NEGLIGIBLE).sum()))

    def view_directions(view: int, axes: Array) -> Directions:
        weights = np.zeros((len(means[view]), directions), np.float32)
        weights[:, :found] = whiteners[view] @ axes[:, :found]
        return Directions(means[view], weights)

    return view_directions(0, left), view_directions(1, right.T), correlations[:found]


def _whitener(covariance: Array, ridge: float) -> Array:
    variances, axes = np.linalg.eigh(covariance.astype(np.float64))
    real = variances > _NEGLIGIBLE**2
    if not real.any():
        return np.zeros_like(axes)
    return axes * real / np.sqrt(np.where(real, variances, 1) + ridge * variances[real].mean())
