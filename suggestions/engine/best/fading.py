"""How a blogger's rejections of a tag lower its odds on their other posts."""

import numpy as np

from suggestions.engine.arrays import Array, find, sparse, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import cells

PER_REJECTION = 0.35
PER_SIMILARITY = 2.0  # A rejection on a like post says more than one on an unlike post.


def fading(asked: Asked, found: Candidates) -> Array:
    """What to take off each candidate's log odds."""
    seen, concepts = asked.seen, found.concepts
    rows, rejected = seen.rejections
    distinct, columns = np.unique(rejected, return_inverse=True)
    membership = sparse(np.arange(len(rows)), columns, 1, (len(rows), len(distinct)))
    weights = (PER_REJECTION + PER_SIMILARITY * asked.similarities[:, rows]) @ membership
    # A tag in steady use is rejected now and then without being unwanted.
    uses = take(seen.own.uses, found.in_own)
    return cells(weights, found.queries, find(distinct, concepts)) / (1 + np.log1p(uses) / 2)
