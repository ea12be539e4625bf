"""Sweep the methods' settings on splits of the corpora. No truth file is read.

python -m benchmarks.tune [BENCH]
"""

import random
from collections.abc import Mapping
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
from suggestions.engine.trials.asking import ask_blogs, ask_posts, top_ten
from suggestions.engine.trials.splits import by_time
from suggestions.engine.trials.sweeps import STEPS, varied
from suggestions.engine.view import BlogView

SWEEPS = STEPS | {"sharpness": [1, 2, 4, 8], "query_terms": [25, 50, 100], "boost": [1, 2, 4, 8]}
RIDGES = [0.1, 1, 10]


def variations(methods: Mapping[str, Any]) -> list[Any]:
    """The papers' methods among these, with one value changed at a time."""
    return [
        changed
        for method in (methods[name] for name in ("socialtagger", "lsa", "autotag"))
        for name, steps in SWEEPS.items()
        if hasattr(method, name)
        for changed in varied(method, name, steps).values()
    ]


def tune_posts(folder: Path) -> None:
    """nDCG@5 of a post's tags, and of its remaining ones when it already has its first."""
    split = by_time(sets.snapshot(sets.read(folder / "corpus.jsonl.gz"))).sampled()
    for ridge in RIDGES:
        model = fit(split.training, replace(DEFAULT_FIT, ridge=ridge))
        methods = [POST_METHODS["socialtagger"]]
        if ridge == DEFAULT_FIT.ridge:
            methods = variations(POST_METHODS)
        found = [ask_posts(model, split, methods, given=given) for given in (0, 1)]
        for method in found[0]:
            scores = [round(ndcg(outcomes[method]), 3) for outcomes in found]
            print(folder.name, f"ridge={ridge}", method, *scores, flush=True)


def tune_blogs(folder: Path) -> None:
    """F of the ten best new tags, with two of the tags of 300 one-post blogs hidden."""
    posts, shuffler = sets.read(folder / "corpus.jsonl.gz"), random.Random(0)
    hidden = {}
    for post in shuffler.sample([post for post in posts if len(post["tags"]) > 3], 300):
        tags = shuffler.sample(post["tags"], len(post["tags"]))
        hidden[sets.number(post["blog"])], post["tags"] = tags[:2], tags[2:]
    corpus = sets.snapshot(posts)
    found = ask_blogs(fit(corpus), corpus, hidden, variations(BLOG_METHODS), with_own=False)
    for method, outcomes in found.items():
        print(folder.name, method, round(precision_recall_f(top_ten(outcomes))[2], 3), flush=True)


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
