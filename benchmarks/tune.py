"""Sweep the methods' settings on splits of the corpora. No truth file is read.

python -m benchmarks.tune [BENCH]
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks import sets
from suggestions.engine.best.method import Best
from suggestions.engine.fit_config import DEFAULT_FIT
from suggestions.engine.fitting import fit
from suggestions.engine.methods import BLOG_METHODS, POST_METHODS
from suggestions.engine.metrics import Outcome, match_key, ndcg, precision_recall_f
from suggestions.engine.snapshot import Wishes
from suggestions.engine.suggesting import Method
from suggestions.engine.view import BlogView

SWEEPS: dict[str, list[Any]] = {
    "directions": [10, 25, 50, 100, 200, 300],
    "neighbours": [4, 10, 20, 40],
    "sharpness": [1, 2, 4, 8],
    "reoccur": [1, 2],
    "cooccur": [0, 1],
    "query_terms": [25, 50, 100],
    "boost": [1, 2, 4, 8],
    "ridge": [0.1, 1, 10],
}
PAPER_METHODS = ["socialtagger", "lsa", "autotag"]


def variations(settings: Any) -> Iterator[Any]:
    """The settings themselves, then with one value changed at a time."""
    yield settings
    for name, values in SWEEPS.items():
        if hasattr(settings, name):
            others = [value for value in values if value != getattr(settings, name)]
            yield from (replace(settings, **{name: value}) for value in others)


def post_score(method: Method, views: list[tuple[BlogView, list[sets.Post]]], given: int) -> float:
    """nDCG@5 of the posts' remaining tags, when each already has its first `given`."""
    outcomes = []
    for view, posts in views:
        posts = [post for post in posts if len(post["tags"]) > given]
        queries = [sets.query(post, post["tags"][:given]) for post in posts]
        for post, result in zip(posts, method.suggest_posts(view, queries, 5), strict=True):
            names = [one.name for one in result.suggestions]
            outcomes.append(Outcome(post["blog"], post["tags"][given:], names))
    return round(ndcg(outcomes), 3)


def tune_posts(folder: Path) -> None:
    split = sets.validation_split(sets.read(folder / "corpus.jsonl.gz"))
    for ridge in SWEEPS["ridge"]:
        model = fit(sets.snapshot(split.corpus), replace(DEFAULT_FIT, ridge=ridge))
        views = list(split.views(model, split.next_post))
        methods = [POST_METHODS["socialtagger"]]
        if ridge == DEFAULT_FIT.ridge:
            methods = [one for name in PAPER_METHODS for one in variations(POST_METHODS[name])]
        for method in methods:
            scores = [post_score(method, views, given) for given in (0, 1)]
            print(folder.name, f"ridge={ridge}", method, *scores, flush=True)


def tune_blogs(folder: Path) -> None:
    """F of the ten best new tags, with two of the tags of 300 one-post blogs hidden."""
    corpus, shuffler = sets.read(folder / "corpus.jsonl.gz"), random.Random(0)
    asked = shuffler.sample([post for post in corpus if len(post["tags"]) > 3], 300)
    for post in asked:
        tags = shuffler.sample(post["tags"], len(post["tags"]))
        post["hidden"], post["tags"] = tags[:2], tags[2:]
    model = fit(sets.snapshot(corpus))
    views = [sets.view_of(model, post["blog"], [post]) for post in asked]
    for method in (one for name in PAPER_METHODS for one in variations(BLOG_METHODS[name])):
        outcomes = []
        for post, view in zip(asked, views, strict=True):
            new = [one.name for one in method.suggest_blog(view).suggestions if not one.own]
            outcomes.append(Outcome(post["blog"], post["hidden"], new[:10]))
        print(folder.name, method, round(precision_recall_f(outcomes)[2], 3), flush=True)


def tune_fading(folder: Path) -> None:
    """nDCG@5 for a blogger who reviews in order, and rejects every wrong tag that is shown."""
    split = sets.validation_split(sets.read(folder / "corpus.jsonl.gz"))
    model, earlier = fit(sets.snapshot(split.corpus)), sets.by_blog(split.corpus)
    for fade in (0, 0.5, 1):
        method, outcomes = Best(fade=fade), []
        for blog, posts in sets.by_blog(split.next_post).items():
            layer = sets.view_of(model, blog, earlier[blog] + posts).layer
            taggings = list(sets.snapshot(earlier[blog]).taggings)
            rejections: list[tuple[int, str]] = []
            for post in posts:
                view = BlogView(layer, taggings, wishes=Wishes(rejections))
                [result] = method.suggest_posts(view, [sets.query(post)], 10)
                outcomes.append(
                    Outcome(blog, post["tags"], [one.name for one in result.suggestions])
                )
                shown = method.shortlist(result).suggestions
                rejections += [(sets.post_number(post), one.name) for one in shown]
                wanted = set(map(match_key, post["tags"]))
                rejections = [one for one in rejections if match_key(one[1]) not in wanted]
                taggings += sets.snapshot([post]).taggings
        print(folder.name, f"fade={fade}", round(ndcg(outcomes), 3), flush=True)


if __name__ == "__main__":
    bench = sets.bench_folder()
    tune_posts(bench / "blogs")
    tune_posts(bench / "community")
    tune_blogs(bench / "readers")
    tune_fading(bench / "blogs")
