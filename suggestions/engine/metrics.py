"""Measures of suggested tags against true ones, and their bootstrap intervals."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import scipy.sparse as sp
from nltk.stem.snowball import EnglishStemmer
from rapidfuzz.distance import Levenshtein
from scipy.sparse.csgraph import maximum_bipartite_matching

from corpus.names import tag_key
from suggestions.engine.arrays import Array
from suggestions.engine.snapshot import WHOLE_BLOG
from tagger_site.charts import Point

RESAMPLES = 1000
LIKENESS = 0.8  # Two stems match by string distance if at most one letter in five differs.
RANKING_MEASURES = ("nDCG@5", "P@1", "F1@5", "P@10", "R@10")

_DISCOUNTS = [1 / math.log2(rank + 2) for rank in range(5)]
_stem = EnglishStemmer().stem


class Outcome(NamedTuple):
    blog: str | int
    truth: Sequence[str]
    suggested: Sequence[str]
    post: int = WHOLE_BLOG


Measure: TypeAlias = Callable[[Outcome], Sequence[float]]


@lru_cache(maxsize=2**17)
def match_key(name: str) -> str:
    """Independent of the engine's own stemming, so that a change there cannot move the measure."""
    key = tag_key(name).lstrip("#")
    return "".join(map(_stem, re.findall(r"[^\W_]+[+#]*", key))) or key


def _keys(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(match_key, names)))


def _hits(outcome: Outcome) -> tuple[list[bool], int]:
    wanted = set(_keys(outcome.truth))
    return [key in wanted for key in _keys(outcome.suggested)], len(wanted)


def ranking(outcome: Outcome) -> tuple[float, ...]:
    """The RANKING_MEASURES, matched by stem."""
    hits, wanted = _hits(outcome)
    gain = sum(discount for hit, discount in zip(hits, _DISCOUNTS, strict=False) if hit)
    first, five, ten = (sum(hits[:depth]) for depth in (1, 5, 10))
    return gain / sum(_DISCOUNTS[:wanted]), first, 2 * five / (5 + wanted), ten / 10, ten / wanted


def overlap(outcome: Outcome) -> tuple[float, float]:
    """Precision and recall of all that was suggested, matched by stem."""
    hits, wanted = _hits(outcome)
    return sum(hits) / max(len(hits), 1), sum(hits) / wanted


def near_overlap(outcome: Outcome) -> tuple[float, float]:
    """Precision and recall at 10, matched by string distance. No tag is matched twice."""
    wanted, offered = _keys(outcome.truth), _keys(outcome.suggested)[:10]
    alike = np.array([[_alike(one, other) for one in offered] for other in wanted], bool)
    matched = int((maximum_bipartite_matching(sp.csr_array(alike)) >= 0).sum())
    return matched / 10, matched / len(wanted)


def _alike(one: str, other: str) -> bool:
    # `python2` is no slip for `python3`, nor is `objective-c++` for `objective-c`.
    close = Levenshtein.normalized_similarity(one, other) >= LIKENESS
    return close and re.findall(r"[\d+#]", one) == re.findall(r"[\d+#]", other)


def resampled(outcomes: Iterable[Outcome], measure: Measure, *, pooled: bool = False) -> Array:
    """(n_measures, 1 + n_resamples): the averages, then those of each bootstrap sample.

    Blogs are resampled, or the posts of a lone blog. Each blog weighs the same, unless `pooled`,
    where each post does. The samples depend only on the blogs, so two methods' results can be
    subtracted to give a paired difference.
    """
    listed = list(outcomes)
    values = np.array([measure(one) for one in listed], float)
    _, groups = np.unique([one.blog for one in listed], return_inverse=True)
    if not groups.any():
        groups = np.arange(len(listed))
    sizes = np.bincount(groups)
    means = np.array([np.bincount(groups, column) / sizes for column in values.T])
    count = len(sizes)
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, RESAMPLES)
    weights = np.vstack([np.ones(count), draws[: RESAMPLES * (count > 1)]])
    weights *= sizes if pooled else 1
    return means @ weights.T / weights.sum(axis=1)


def resampled_f(outcomes: Iterable[Outcome]) -> Array:
    """P, R and F as SocialTagger's paper has them: F is the harmonic mean of the two averages."""
    precision, recall = resampled(outcomes, overlap)
    return np.array([precision, recall, 2 * precision * recall / (precision + recall).clip(1e-12)])


def estimate(samples: Array) -> Point:
    """One row of `resampled` with its 95% interval. A single case has none."""
    interval = np.percentile(samples[1:], [2.5, 97.5]).tolist() if len(samples) > 1 else []
    return Point(float(samples[0]), *interval)


def ndcg(outcomes: Iterable[Outcome]) -> float:
    """nDCG@5, averaged within each blog and then across blogs."""
    return float(resampled(outcomes, ranking)[0, 0])


def precision_recall_f(outcomes: Iterable[Outcome]) -> tuple[float, float, float]:
    """Averaged over the outcomes, whichever blogs they are of."""
    apart = (one._replace(blog=number) for number, one in enumerate(outcomes))
    precision, recall, f = resampled_f(apart)[:, 0].tolist()
    return precision, recall, f
