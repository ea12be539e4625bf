"""Evidence from how readily the blog tags what it names. Some tags follow any mention, and
others only one in the title, so mentions are compared with those of like emphasis."""

import numpy as np

from suggestions.engine.arrays import Array, Sparse, row_numbers, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features

# The least emphasis of each grade: in passing, early or repeated, often, in the title and more.
_GRADES = np.array([0, 2.5, 6, 14])


def tagness_features(asked: Asked, found: Candidates, emphasis: Array) -> Features:
    """`emphasis` is that of each candidate's mentions, 0 where it has none."""
    seen, is_named = asked.seen, emphasis > 0
    named = _by_grade(seen.own_mentions)
    hits = _by_grade(seen.own_mentions * seen.own.by_tag.astype(bool))
    # A tag's first use says nothing of whether the blog takes it up again.
    repeats = [(counts - 1).clip(0) / (named + 1) for counts in (hits, named)]
    readiness = (repeats[0].sum(axis=0) + 0.3) / (repeats[1].sum(axis=0) + 2)

    columns, grade = found.in_own, _grade(emphasis)
    above = np.arange(len(_GRADES)) - grade[:, None]
    hits = take(hits, columns)
    is_own = ~asked.visible.all(axis=1)[found.queries, None]  # It must not count against itself.
    misses = (take(named, columns) - hits - is_own * (above == 0)).clip(0)
    likeness = 0.25 ** np.abs(above)
    like_hits, like_misses = (hits * likeness).sum(axis=1), (misses * likeness).sum(axis=1)
    features = {
        "alike": np.sqrt((like_hits + 0.1) / (like_hits + like_misses + 0.7)),
        "cases": np.log1p(like_hits + like_misses),
        "weaker_hits": np.log1p((hits * (above <= 0)).sum(axis=1)),
        "stronger_misses": np.log1p((misses * (above >= 0)).sum(axis=1)),
        "readiness": np.sqrt(readiness)[grade],
    }
    return {name: column * is_named for name, column in features.items()}


def _grade(emphasis: Array) -> Array:
    return np.searchsorted(_GRADES[1:], emphasis)


def _by_grade(mentions: Sparse) -> Array:
    """(n_concepts, n_grades) how many posts mention each concept so."""
    slots = row_numbers(mentions.indptr) * len(_GRADES) + _grade(mentions.data)
    return np.bincount(slots, minlength=mentions.shape[0] * len(_GRADES)).reshape(-1, len(_GRADES))
