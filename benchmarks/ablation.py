"""What each group of Best's features is worth, cross-validated by blog on the corpora alone.

python -m benchmarks.ablation [BENCH]
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy.special import expit
from threadpoolctl import threadpool_limits

from benchmarks import sets, train
from benchmarks.episodes import Episode
from suggestions.engine.arrays import Array, group_ranks
from suggestions.engine.best.caution import cautious

_DISCOUNTS = 1 / np.log2(np.arange(5) + 2)
Answer = tuple[Episode, Array]  # With each candidate's log odds.


class Scores(NamedTuple):
    ndcg: float  # Averaged within each blog and then across blogs.
    loss: float  # The log loss of all candidates, which varies less than the top five do.
    right_when_sure: float  # Of those scored 0.8 ± 0.05.


def validate(
    episodes: Sequence[Episode], without: Collection[str] = (), seed: int = 0
) -> dict[str, Scores]:
    """By situation. Each half of the blogs is scored by a network that learned from the other."""
    halves = [[one for one in episodes if train.fold(one.blog) % 2 == half] for half in (0, 1)]
    rankers = Parallel(n_jobs=2, prefer="threads")(
        delayed(train.train_ranker)(half, without, [seed]) for half in reversed(halves)
    )
    answers: dict[str, list[Answer]] = defaultdict(list)
    for one in episodes:
        features = dict(zip(one.names, one.features.T, strict=True))
        odds = rankers[train.fold(one.blog) % 2].log_odds(features)
        answers[one.situation].append((one, cautious(odds, features)))
    return {situation: _scores(answers[situation]) for situation in sorted(answers)}


def _scores(answers: Sequence[Answer]) -> Scores:
    gains: dict[str, list[float]] = defaultdict(list)
    for one, odds in answers:
        ranks = group_ranks(one.queries, odds)
        found = one.right * (ranks < 5) * _DISCOUNTS.take(ranks, mode="clip")
        ideal = np.cumsum(_DISCOUNTS).take(one.wanted - 1, mode="clip")
        gains[one.blog].extend(np.bincount(one.queries, found, len(ideal)) / ideal)
    odds = np.concatenate([odds for _, odds in answers], dtype=np.float64)
    right = np.concatenate([one.right for one, _ in answers])
    loss = np.mean(np.logaddexp(0, odds) - right * odds)
    return Scores(
        fmean(map(fmean, gains.values())), loss, right[abs(expit(odds) - 0.8) <= 0.05].mean()
    )


def _row(label: str, cells: Iterable[str]) -> None:
    print(f"| {label} |", " | ".join(cells), "|", flush=True)


def report(episodes: Sequence[Episode]) -> None:
    full = validate(episodes)
    _row("", full)
    _row("nDCG@5", (f"{one.ndcg:.3f}" for one in full.values()))
    _row("Right near 0.8", (f"{one.right_when_sure:.0%}" for one in full.values()))

    def compare(label: str, scores: dict[str, Scores]) -> None:
        pairs = zip(scores.values(), full.values(), strict=True)
        _row(label, (f"{a.ndcg - b.ndcg:+.3f}, {a.loss / b.loss - 1:+.1%}" for a, b in pairs))

    compare("Another seed", validate(episodes, seed=1))
    for group in dict.fromkeys(name.split(".")[0] for name in episodes[0].names):
        compare(f"No {group}", validate(episodes, [group]))


if __name__ == "__main__":
    replayed = train.episodes_of(train.read_corpora(sets.bench_folder()))
    with threadpool_limits(1):
        report(replayed)
