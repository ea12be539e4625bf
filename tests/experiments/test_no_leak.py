"""Each scored post carries a canary tag, which must reach nothing that a method is handed."""

from dataclasses import replace

import pytest
from threadpoolctl import threadpool_limits

from benchmarks import sets
from suggestions.engine.fit_config import DEFAULT_FIT
from suggestions.engine.methods import BLOG_METHODS, POST_METHODS
from suggestions.engine.trials import single_posts, splits
from suggestions.engine.trials.setup import Setup
from tests.experiments.support import network

CANARY = "zqcanary"
CUTS = {"time": splits.by_time, "random": splits.at_random, "blog": splits.by_blog}


class Spy:
    """A method that notes every tag that it could have known."""

    def __init__(self):
        self.seen = set()

    def suggest_posts(self, view, queries, limit):
        self.seen.update(view.model.vocabulary.keys, view.vocabulary.keys)
        self.seen.update(tag for query in queries for tag in query.tags)
        return POST_METHODS["best"].suggest_posts(view, queries, limit)


def canaries(monkeypatch, name, cut):
    """Whether a method could see the canary, and the methods that suggested it."""
    posts = network()
    held_out = set(CUTS[name](sets.snapshot(posts)).held_out.posts.ids.tolist())
    for post in posts:
        if sets.post_number(post) in held_out:
            post["tags"].append(CANARY)
    spy = Spy()
    methods = POST_METHODS | {"best": spy}
    setup = Setup(sets.snapshot(posts), methods, BLOG_METHODS, DEFAULT_FIT, lambda *_: None)
    monkeypatch.setattr(single_posts, "SPLITS", {name: (name, cut)})
    with threadpool_limits(1):
        single_posts.on_held_out_posts(setup)
    outcomes = setup.outcomes[name]
    assert all(CANARY in one.truth for one in outcomes["best"])
    suggesting = {m for m, found in outcomes.items() if any(CANARY in o.suggested for o in found)}
    return CANARY in spy.seen, suggesting


@pytest.mark.parametrize("name", CUTS)
def test_no_scored_tag_is_visible(monkeypatch, name):
    assert canaries(monkeypatch, name, CUTS[name]) == (False, set())


@pytest.mark.parametrize("name", CUTS)
def test_a_leak_would_be_caught(monkeypatch, name):
    def leaky(corpus):
        return replace(CUTS[name](corpus), training=corpus)

    assert canaries(monkeypatch, name, leaky) == (True, set(POST_METHODS))


def test_a_copy_of_a_scored_post_teaches_nothing():
    posts = network()
    copy = posts[9] | {"blog": "mirror", "date": "2020-01-01", "tags": [CANARY]}
    split = splits.by_time(sets.snapshot([*posts, copy]))
    assert sets.post_number(posts[9]) in split.truth
    assert CANARY not in {tagging.key for tagging in split.training.taggings}


def test_the_split_by_time_knows_no_blogs_future():
    posts = network(posts=10) + [one | {"blog": "late"} for one in network(1, 14)[4:]]
    split = splits.by_time(sets.snapshot(posts))
    assert split.training.posts.days.max() < split.held_out.posts.days.min()
