"""How a blogger's rejections of a tag lower its odds on their other posts."""

import numpy as np

from suggestions.engine.arrays import Array, find, sparse, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.pairs import cells

PER_REJECTION = 0.35
PER_SIMILARITY = 2.0  # A rejection on a like post says more than one on an unlike post.


def fading(asked: Asked, pairs: Array) -> Array:
    """What to take off each candidate's log odds."""
    seen, concepts = asked.seen, pairs & 0xFFFFFFFF
    rows, rejected = seen.rejections
    distinct, columns = np.unique(rejected, return_inverse=True)
    membership = sparse(np.arange(len(rows)), columns, 1, (len(rows), len(distinct)))
    weights = (PER_REJECTION + PER_SIMILARITY * asked.similarities[:, rows]) @ membership
    # A tag in steady use is rejected now and then without being unwanted.
    uses = take(seen.own.uses, find(seen.own.concepts, concepts))
    return cells(weights, pairs >> 32, find(distinct, concepts)) / (1 + np.log1p(uses) / 2)
