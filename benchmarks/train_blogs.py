"""Rebuild the ranker of whole-blog tags, and validate it. No truth file is read.

python -m benchmarks.train_blogs [BENCH]

A blog loses some of its tags, and the ranker learns to find the main ones again.
"""

import random
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

import numpy as np

from benchmarks import sets, train
from benchmarks.episodes import Episode
from suggestions.engine import storage
from suggestions.engine.arrays import Array
from suggestions.engine.best.pairs import Features
from suggestions.engine.best.whole_blog import SHIPPED_FOLDER, BestForBlogs
from suggestions.engine.fitting import fit
from suggestions.engine.metrics import match_key
from suggestions.engine.model import Model, empty_model

Scoring = Callable[[Features], Array]

_MAIN_SHARE = 0.03  # Of its posts, from which a tag is one of a blog's main ones.
_HIDDEN_SHARE = 0.3
_ROUNDS = {"readers": 1, "blogs": 8, "languages": 4, "community": 1}
_LATEST = 120  # Posts of each blog.


def play(
    situation: str, model: Model, shown: Sequence[sets.Post], posts: Sequence[sets.Post]
) -> Iterator[Episode]:
    """`posts` are the blog's, and `shown` the same with fewer tags."""
    uses = Counter(match_key(name) for post in posts for name in post["tags"])
    main = {key for key, count in uses.items() if count >= _MAIN_SHARE * len(posts)}
    wanted = main - {match_key(name) for post in shown for name in post["tags"]}
    if not wanted:
        return
    evidence = BestForBlogs().evidence(sets.view_of(model, posts[0]["blog"], shown))
    if evidence.found:
        features = evidence.features()
        right = np.array([match_key(one.name) in wanted for one in evidence.found.values()])
        yield Episode(
            situation,
            posts[0]["blog"],
            list(features),
            np.column_stack(list(features.values())),
            np.zeros(len(right), int),
            right,
            np.array([len(wanted)]),
        )


def episodes_of(name: str, corpus: Sequence[sets.Post], seed: int) -> Iterator[Episode]:
    chance = random.Random(seed)
    blogs = {blog: posts[-_LATEST:] for blog, posts in sets.by_blog(corpus).items()}

    def without(share: float, posts: Sequence[sets.Post]) -> list[sets.Post]:
        keys = sorted({match_key(name) for post in posts for name in post["tags"]})
        hidden = set(chance.sample(keys, int(share * len(keys) + chance.random())))
        return [
            post | {"tags": [name for name in post["tags"] if match_key(name) not in hidden]}
            for post in posts
        ]

    shown = {
        blog: without(1 if chance.random() < 0.15 else _HIDDEN_SHARE, posts)
        for blog, posts in blogs.items()
    }
    model = fit(sets.snapshot([post for posts in shown.values() for post in posts]))
    for blog, posts in blogs.items():
        yield from play(name, model, shown[blog], posts)
        if len(posts) > 1:
            fewer = without(chance.choice([_HIDDEN_SHARE, 1]), posts)
            yield from play(f"{name} alone", empty_model(), fewer, posts)


def recall_at_ten(episodes: Sequence[Episode], scores: Scoring) -> float:
    tables = [dict(zip(one.names, one.features.T, strict=True)) for one in episodes]
    found = [
        one.right[np.argsort(-scores(table))[:10]].sum() / one.wanted[0]
        for one, table in zip(episodes, tables, strict=True)
    ]
    return float(np.mean(found))


def validate(episodes: Sequence[Episode]) -> None:
    """On a quarter of the blogs, against the best single kind of evidence on each side."""
    ranker = train.train_ranker([one for one in episodes if train.fold(one.blog)])
    for situation in sorted({one.situation for one in episodes}):
        held = [one for one in episodes if one.situation == situation and not train.fold(one.blog)]
        ways: list[Scoring] = [ranker.log_odds, itemgetter("like_both"), itemgetter("expected")]
        figures = [recall_at_ten(held, way) for way in ways]
        print(situation, "recall at 10: {:.3f}; like blogs {:.3f}; posts {:.3f}".format(*figures))


if __name__ == "__main__":
    bench = sets.bench_folder()
    episodes = [
        episode
        for name, rounds in _ROUNDS.items()
        for seed in range(rounds)
        for episode in episodes_of(name, sets.read(bench / name / "corpus.jsonl.gz"), seed)
    ]
    validate(episodes)
    shutil.rmtree(SHIPPED_FOLDER, ignore_errors=True)
    storage.save(train.train_ranker(episodes), SHIPPED_FOLDER)
