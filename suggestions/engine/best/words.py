"""Evidence from the separate words of a candidate's name, which may be there though the name
as a whole is not."""

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, pair_keys, row_numbers, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.pairs import Features, Table


def word_features(asked: Asked, queries: Array, words: Array, votes: Table) -> Features:
    """`words` holds each candidate's terms, padded with 0."""
    seen, real = asked.seen, words > 0
    count = real.sum(axis=1).clip(min=1)
    # Candidates share few words, and looking up distinct ones in order is much quicker.
    keys, inverse = np.unique(pair_keys(queries[:, None], words), return_inverse=True)
    terms = keys & 0xFFFFFFFF

    def in_query(bags: Sparse) -> Array:
        return take(bags.data, find(pair_keys(row_numbers(bags.indptr), bags.indices), keys))[
            inverse
        ]

    emphasis, weight = np.log1p(in_query(asked.tokens.emphasis)), in_query(asked.sketches)
    posts = len(seen.view.layer.posts)
    own_share = (seen.texts.holders(terms) / (1 + posts))[inverse]
    facts = seen.prior.facts(terms)[inverse]
    voted = np.sqrt(votes.at(keys)["vote"])[inverse]
    features = {
        "voted": voted.sum(axis=1) / count,
        "least_voted": np.where(real, voted, 9).min(axis=1) * real[:, 0],
        "count": count,
        "covered": (emphasis > 0).sum(axis=1) / count,
        "least_emphasis": np.where(real, emphasis, 9).min(axis=1) * real[:, 0],
        "most_emphasis": emphasis.max(axis=1),
        "weight": np.sqrt(weight.sum(axis=1) / count),
        "most_weight": np.sqrt(weight.max(axis=1)),
        "blog_share": np.sqrt(np.where(real, own_share, 1).min(axis=1)),
        "blog_posts": np.full(len(words), np.log1p(posts)),
    }
    for number, name in enumerate(["commonness", "bunching", "tagworthiness"]):
        features[name] = facts[..., number].sum(axis=1) / count
        features[f"last_{name}"] = facts[np.arange(len(words)), count - 1, number]
    return features
