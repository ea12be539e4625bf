"""Measures of suggested tags against true ones, matched by stem."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from nltk.stem.snowball import EnglishStemmer

from corpus.names import tag_key

_stem = cache(EnglishStemmer().stem)


class Outcome(NamedTuple):
    blog: str
    truth: Sequence[str]
    suggested: Sequence[str]


@cache
def match_key(name: str) -> str:
    """Independent of the engine's own stemming, so that a change there cannot move the measure."""
    key = tag_key(name).lstrip("#")
    return "".join(map(_stem, re.findall(r"[^\W_]+[+#]*", key))) or key


def _hits(outcome: Outcome) -> tuple[list[bool], int]:
    wanted = set(map(match_key, outcome.truth))
    return [key in wanted for key in dict.fromkeys(map(match_key, outcome.suggested))], len(wanted)


def ndcg(outcomes: Iterable[Outcome], depth: int = 5) -> float:
    """nDCG, averaged within each blog and then across blogs."""
    by_blog = defaultdict(list)
    discounts = [1 / math.log2(rank + 2) for rank in range(depth)]
    for outcome in outcomes:
        hits, wanted = _hits(outcome)
        gain = sum(discount for hit, discount in zip(hits, discounts, strict=False) if hit)
        by_blog[outcome.blog].append(gain / sum(discounts[:wanted]))
    return fmean(map(fmean, by_blog.values()))


def precision_recall_f(outcomes: Iterable[Outcome]) -> tuple[float, float, float]:
    """As SocialTagger's paper has them: F is the harmonic mean of the two averages."""
    counted = [_hits(outcome) for outcome in outcomes]
    precision = fmean(sum(hits) / max(len(hits), 1) for hits, _ in counted)
    recall = fmean(sum(hits) / wanted for hits, wanted in counted)
    return precision, recall, 2 * precision * recall / (precision + recall or 1)
