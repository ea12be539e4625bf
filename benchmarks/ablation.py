"""What each group of Best's features is worth, cross-validated by blog on the corpora alone.

python -m benchmarks.ablation [BENCH]
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

import numpy as np
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from benchmarks import sets, train
from benchmarks.episodes import Episode
from suggestions.engine.arrays import group_ranks

_DISCOUNTS = 1 / np.log2(np.arange(5) + 2)


def validate(episodes: Sequence[Episode], without: Collection[str]) -> dict[str, float]:
    """nDCG@5 in each situation, averaged within each blog and then across blogs.
    Each half of the blogs is scored by one network that learned from the other half."""
    halves = [[one for one in episodes if train.fold(one.blog) % 2 == half] for half in (0, 1)]
    rankers = Parallel(n_jobs=2, prefer="threads")(
        delayed(train.train_ranker)(half, without, 1) for half in reversed(halves)
    )
    gains: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for one in episodes:
        odds = rankers[train.fold(one.blog) % 2].log_odds(
            dict(zip(one.names, one.features.T, strict=True))
        )
        ranks = group_ranks(one.queries, odds)
        found = one.right * (ranks < 5) * _DISCOUNTS.take(ranks, mode="clip")
        ideal = np.cumsum(_DISCOUNTS).take(one.wanted - 1, mode="clip")
        gains[one.situation][one.blog].extend(np.bincount(one.queries, found, len(ideal)) / ideal)
    return {name: fmean(map(fmean, blogs.values())) for name, blogs in sorted(gains.items())}


if __name__ == "__main__":
    episodes = train.episodes_of(train.read_corpora(sets.bench_folder()))
    with threadpool_limits(1):
        full = validate(episodes, ())
        print("| Without |", " | ".join(full), "|")
        print("| nothing |", " | ".join(f"{score:.3f}" for score in full.values()), "|", flush=True)
        for group in dict.fromkeys(name.split(".")[0] for name in episodes[0].names):
            scores = validate(episodes, [group])
            changes = (f"{scores[name] - full[name]:+.3f}" for name in full)
            print(f"| {group} |", " | ".join(changes), "|", flush=True)
