"""The ranker is too sure of itself about a blog that has few tags to learn from."""

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.pairs import Features

# Fitted by log loss, on blogs that the ranker had not seen.
_SHRINK, _FEW_TAGS, _LOW_ODDS = 0.055, 8, -2


def cautious(log_odds: Array, features: Features) -> Array:
    """Lowers the high odds of such a blog's posts. Their order stays."""
    shrink = _SHRINK * np.exp(-np.expm1(features["habits.tags"]) / _FEW_TAGS)
    return log_odds - shrink * np.maximum(log_odds - _LOW_ODDS, 0)
