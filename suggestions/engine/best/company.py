"""Evidence from the company that a tag keeps: how often it stands beside the tags that the post
already has."""

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, sparse
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features, cells
from suggestions.engine.best.perspective import Labels


def company_features(asked: Asked, found: Candidates) -> Features:
    own, others = asked.seen.own, asked.seen.others
    rarity = np.log((len(own.rows) + 1) / (own.uses + 0.5), dtype=np.float32)
    given = _present(asked, own, rarity)
    # (n_queries, n_own) how much of the post's present tags each of the blog's posts has too
    overlap = (given @ own.by_tag).toarray() * asked.visible
    overlap /= given.sum(axis=1)[:, None].clip(min=1e-6)
    tables = {
        "own": _beside(asked, own),
        "vote": own.share(overlap * asked.own_similarities**2),
        "lately": own.share(np.square(overlap / (1 + asked.steps / 4))),
    }
    companions = np.bincount(asked.present >> 32, minlength=len(asked))
    return found.read_own(tables) | {
        "others": cells(_beside(asked, others), found.queries, found.in_others),
        "companions": np.log1p(companions)[found.queries],
    }


def _present(asked: Asked, labels: Labels, weights: Array) -> Sparse:
    """(n_queries, n_concepts) the weights of each post's present tags."""
    columns = find(labels.concepts, asked.present & 0xFFFFFFFF)
    queries, columns = asked.present[columns >= 0] >> 32, columns[columns >= 0]
    return sparse(queries, columns, weights[columns], (len(asked), len(weights)))


def _beside(asked: Asked, labels: Labels) -> Array:
    """(n_queries, n_concepts): from the share of a present tag's posts that have each."""
    given = _present(asked, labels, 1 / (labels.uses + 1))
    return (given @ labels.by_tag @ labels.by_post).sqrt().toarray()
