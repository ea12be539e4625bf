"""Evidence from the company that a tag keeps: how often it stands beside the post's other tags."""

import numpy as np

from suggestions.engine.arrays import Array, find, pair_keys, sparse
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.pairs import Features, best_pairs, cells, totals

_LIKELY_TAGS = 4


def company_features(asked: Asked, pairs: Array, likelihoods: Array) -> Features:
    """Measured against the post's present tags, and against its likeliest candidates."""
    queries, concepts = pairs >> 32, pairs & 0xFFFFFFFF
    likely = best_pairs(pairs, likelihoods, _LIKELY_TAGS)
    givens = {
        "likely": (likely, likelihoods[find(pairs, likely)].clip(max=1)),
        "present": (asked.present, np.ones(len(asked.present))),
    }
    features = {
        "present": np.log1p(np.bincount(asked.present >> 32, minlength=len(asked)))[queries]
    }
    for scope, labels in (("own", asked.seen.own), ("others", asked.seen.others)):
        places = find(labels.concepts, concepts)
        for kind, (keys, weights) in givens.items():
            columns = find(labels.concepts, keys & 0xFFFFFFFF)
            known = columns >= 0
            shares = weights[known] / (labels.uses[columns[known]] + 1)
            given = sparse(
                keys[known] >> 32, columns[known], shares, (len(asked), len(labels.uses))
            )
            # A tag always stands beside itself, which says nothing.
            together = (
                given @ labels.by_tag @ labels.by_post
            ).toarray() - given.toarray() * labels.uses
            features[f"{scope}_{kind}"] = np.sqrt(cells(together, queries, places).clip(min=0))
    return features


def rival_features(queries: Array, words: Array, likelihoods: Array, named: Array) -> Features:
    """How strong the other candidates are that share a word with each, as `water` does with
    `water quality`. `named` is how much the text mentions each candidate."""
    pair, word = np.nonzero(words)
    is_phrase = words[:, 1] > 0
    own = np.column_stack([likelihoods, likelihoods * is_phrase, named * is_phrase])
    keys = pair_keys(queries[pair], words[pair, word])
    distinct, sums = totals(keys, own[pair])
    by_word = np.zeros((*words.shape, 3), np.float32)
    by_word[pair, word] = sums[find(distinct, keys)]
    rivals = np.sqrt((by_word.max(axis=1) - own).clip(min=0))
    return dict(zip(["rivals", "rival_phrases", "rival_mentions"], rivals.T, strict=True))
