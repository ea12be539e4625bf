"""Evidence from the tags of similar posts."""

import numpy as np

from suggestions.engine.arrays import Array, pair_keys, row_numbers, top_columns
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.lexicon import words_of
from suggestions.engine.best.pairs import Features, Table, best_pairs, group, signed_root, totals
from suggestions.engine.terms import compact

OWN, OTHERS = 50, 80
RIDGE = 0.4
CLOSE = 0.15  # The cosine from which a post is worth naming as similar.


class NeighbourEvidence:
    def __init__(self, asked: Asked) -> None:
        seen = asked.seen
        own, own_near = top_columns(asked.own_similarities, OWN)
        others, others_near = top_columns(asked.similarities.take(seen.others.rows, 1), OTHERS)
        self.closest = {"own": own_near, "others": others_near}
        rows = np.hstack([seen.own.rows[own], seen.others.rows[others]])
        near = np.hstack([own_near, others_near])
        foreign = np.hstack([0 * own_near, others_near])
        gaps = np.abs(
            np.hstack([seen.own.days[own], seen.others.days[others]]) - asked.days[:, None]
        )
        weights = {
            "ridge": np.hstack([_ridge(asked, own, own_near), 0 * others_near]),
            "vote": _shares(near**4),
            "others_vote": _shares(foreign**2),
            "others_sharp_vote": _shares(foreign**5),
            "others_lately": _shares(foreign**2 / (1 + gaps / 90)),
            "close": near > CLOSE,
        }

        queries, places = np.nonzero(near)
        labels = seen.labels[rows[queries, places]]
        voter = row_numbers(labels.indptr)
        keys, order, starts = group(pair_keys(queries[voter], labels.indices))
        cell, strength = (queries * rows.shape[1] + places)[voter[order]], labels.data[order]
        columns = {
            name: np.add.reduceat(weight.ravel()[cell] * strength, starts)
            for name, weight in weights.items()
        }
        columns["others_nearest"] = np.maximum.reduceat(foreign.ravel()[cell], starts)
        self.table = Table(keys, columns)

        # The same votes for the separate words of the tags: `water quality` lends to `water`.
        concepts, inverse = np.unique(keys & 0xFFFFFFFF, return_inverse=True)
        words = words_of(concepts, seen.lexicons)[inverse]
        pair, word = np.nonzero(words)
        word_keys = pair_keys(keys[pair] >> 32, words[pair, word])
        word_keys, votes = totals(word_keys, columns["vote"][pair])
        self.word_votes = Table(word_keys, {"vote": votes})

    def nominees(self) -> list[Array]:
        keys, columns = self.table.keys, self.table.columns
        quotas = {"ridge": 20, "vote": 20, "others_vote": 20, "others_lately": 12}
        return [best_pairs(keys, columns[name], count) for name, count in quotas.items()]

    def features(self, found: Candidates) -> Features:
        votes = self.table.at(found.pairs)
        features = {name: signed_root(column) for name, column in votes.items()}
        for name, near in self.closest.items():
            features[f"{name}_closest"] = np.sqrt(near[:, :3].sum(axis=1))[found.queries]
        return features


def _ridge(asked: Asked, posts: Array, near: Array) -> Array:
    """Kernel ridge regression on just these posts of the blog, as a weight for each.

    Unlike a plain vote it discounts neighbours that resemble one another, and it needs no
    training, so a new tag counts at once.
    """
    union, places = np.unique(posts, return_inverse=True)
    _, vectors = compact(asked.seen.sketches_of(asked.seen.own.rows[union]))
    cosines = (vectors @ vectors.T).toarray()
    real = near > 0
    kernels = cosines[places[:, :, None], places[:, None, :]] * real[:, :, None] * real[:, None, :]
    kernels *= _kinship(posts[:, :, None] - posts[:, None, :])
    kernels += RIDGE * np.eye(posts.shape[1], dtype=np.float32)
    targets = near * _kinship(posts - asked.places[:, None])
    return np.linalg.solve(kernels, targets[..., None])[..., 0]


def _kinship(steps: Array) -> Array:
    """Habits drift, so posts far apart in the blog count as half as alike."""
    return (1 + np.exp(-np.abs(steps.astype(np.float32)) / 40)) / 2


def _shares(weights: Array) -> Array:
    return weights / weights.sum(axis=1, keepdims=True).clip(min=1e-12)
