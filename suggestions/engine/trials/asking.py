"""Putting held-out posts and whole blogs to the methods."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.layer import Layer
from suggestions.engine.metrics import Outcome
from suggestions.engine.model import Model
from suggestions.engine.snapshot import Query, Snapshot
from suggestions.engine.suggesting import BlogMethod, Method
from suggestions.engine.trials.splits import Split, only
from suggestions.engine.view import BlogView
from tagger_site.progress import Report

SHOWN = 10

Readers: TypeAlias = Mapping[int, Sequence[str]]  # The tags that readers gave each blog.


def ask_posts(
    model: Model,
    split: Split,
    methods: Iterable[Method],
    report: Report = lambda *_: None,
    given: int = 0,
) -> dict[Method, list[Outcome]]:
    """Each method's ten best for the held-out posts, which keep only their first `given` tags."""
    outcomes: dict[Method, list[Outcome]] = {method: [] for method in methods}
    asked, truth = split.held_out, split.truth
    days = dict(zip(asked.posts.ids.tolist(), asked.posts.days.tolist(), strict=True))
    for blog, own in _each_blog(split.training, np.unique(asked.posts.blogs), report):
        language = "" if len(own.posts) else asked.language(blog)
        view = BlogView(Layer(model, blog, own, language), own.taggings)
        ids = asked.posts.ids[asked.posts.blogs == blog].tolist()
        ids = [post for post in ids if len(truth[post]) > given]
        queries = [
            Query(
                *text,
                tags=truth[post][:given],
                day=days[post],
                categories=asked.categories.get(post, ()),
            )
            for post, text in zip(ids, asked.read_texts(ids), strict=True)
        ]
        for method, found in outcomes.items():
            for post, result in zip(ids, method.suggest_posts(view, queries, SHOWN), strict=True):
                names = [one.name for one in result.suggestions]
                found.append(Outcome(blog, truth[post][given:], names, post))
    return outcomes


def ask_blogs(
    model: Model,
    corpus: Snapshot,
    readers: Readers,
    methods: Iterable[BlogMethod],
    report: Report = lambda *_: None,
    *,
    with_own: bool,
) -> dict[BlogMethod, list[Outcome]]:
    """All that each method keeps for the blogs that readers have tagged, best first."""
    outcomes: dict[BlogMethod, list[Outcome]] = {method: [] for method in methods}
    for blog, own in _each_blog(corpus, np.array(sorted(readers)), report):
        view = BlogView(Layer(model, blog, own), own.taggings)
        for method, found in outcomes.items():
            kept = method.suggest_blog(view).suggestions
            names = [one.name for one in kept if with_own or not one.own]
            found.append(Outcome(blog, readers[blog], names))
    return outcomes


def top_ten(outcomes: Iterable[Outcome]) -> list[Outcome]:
    return [one._replace(suggested=one.suggested[:SHOWN]) for one in outcomes]


def _each_blog(corpus: Snapshot, blogs: Array, report: Report) -> Iterator[tuple[int, Snapshot]]:
    taggings = defaultdict(list)
    for tagging in corpus.taggings:
        taggings[tagging.blog].append(tagging)
    for done, blog in enumerate(blogs.tolist()):
        report(done / len(blogs), "Scoring")
        yield blog, only(replace(corpus, taggings=taggings[blog]), corpus.posts.blogs == blog)
