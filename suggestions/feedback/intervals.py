"""95% intervals for shares whose trials come in clusters, such as one reviewer's decisions."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv, stdtrit

from suggestions.engine.arrays import Array

_TAIL = 0.025


class Rate(NamedTuple):
    hits: int
    trials: int
    low: float
    high: float

    @property
    def value(self) -> float:
        return self.hits / self.trials

    def __str__(self) -> str:
        return f"{self.value:.0%} ({self.low:.0%} to {self.high:.0%})"


class Gap(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        return self.low > 0 or self.high < 0


def rate(hits: Array, trials: Array) -> Rate | None:
    """From each cluster's counts, shape (n_clusters,). None without a trial.

    The interval is Clopper and Pearson's, for as many independent trials as would give the
    variance that is found between the clusters, and fewer where that variance is itself unsure.
    """
    hits, trials = hits[trials > 0], trials[trials > 0]
    hit, total = int(hits.sum()), int(trials.sum())
    if len(trials) < 2:
        return Rate(hit, total, 0, 1) if total else None
    share, clusters = hit / total, _equal_clusters(trials)
    # Clusters that all say the same show no variance, and each is then worth a single trial.
    worth = clusters
    if 0 < hit < total:
        variance = _jackknife(_pulls(hits, trials))
        worth = min(share * (1 - share) / variance, total) if variance else total
        worth *= (_quantile(total) / _quantile(clusters)) ** 2
    good, bad = share * worth, (1 - share) * worth
    low = betaincinv(good, bad + 1, _TAIL) if hit else 0
    high = betaincinv(good + 1, bad, 1 - _TAIL) if hit < total else 1
    return Rate(hit, total, float(low), float(high))


def gap(first: tuple[Array, Array], second: tuple[Array, Array]) -> Gap | None:
    """The first share less the second, each as (hits, trials) in the same clusters. Pairing takes
    out what makes a reviewer generous to both. None unless two clusters have tried each."""
    if min(np.count_nonzero(trials) for _, trials in (first, second)) < 2:
        return None
    used = first[1] + second[1] > 0
    value = float(first[0].sum() / first[1].sum() - second[0].sum() / second[1].sum())
    variance = _jackknife((_pulls(*first) - _pulls(*second))[used])
    clusters = min(_equal_clusters(trials) for _, trials in (first, second))
    # A few small clusters can agree exactly by chance, so the error is at least one trial's worth.
    step = 1 / min(first[1].sum(), second[1].sum())
    margin = _quantile(clusters) * max(sqrt(variance), step) + step
    return Gap(value, max(value - margin, -1), min(value + margin, 1))


def _pulls(hits: Array, trials: Array) -> Array:
    """How far the share moves when each cluster is left out."""
    return (hits.sum() - hits) / (trials.sum() - trials) - hits.sum() / trials.sum()


def _jackknife(pulls: Array) -> float:
    return float((pulls**2).sum() * (len(pulls) - 1) / len(pulls))


def _equal_clusters(trials: Array) -> float:
    """How many clusters of equal size these are worth. One prolific reviewer makes it few."""
    return float(trials.sum() ** 2 / (trials**2).sum())


def _quantile(count: float) -> float:
    return float(stdtrit(max(count - 1, 1), 1 - _TAIL))
