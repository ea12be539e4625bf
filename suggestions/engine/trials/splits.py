"""Cutting a corpus into what a model may learn from and what it is scored on."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.snapshot import Posts, Snapshot
from suggestions.engine.trials.findings import Unsupported, counted

LEAST_POSTS = 10
MOST_POSTS, MOST_BLOGS = 1000, 300  # Scored in one experiment.
_HELD_OUT_POSTS, _HELD_OUT_BLOGS = 0.2, 0.25


@dataclass(frozen=True)
class Split:
    training: Snapshot
    held_out: Snapshot  # Tagged posts, whose tags are the truth.
    description: str

    @cached_property
    def truth(self) -> dict[int, list[str]]:
        names = defaultdict(list)
        for tagging in self.held_out.taggings:
            names[tagging.post].append(tagging.name)
        return names

    def sampled(self, *, evenly: bool = True) -> "Split":
        return replace(self, held_out=sample(self.held_out, evenly=evenly))


def only(corpus: Snapshot, chosen: Array) -> Snapshot:
    """The posts under this mask, with their tags. Those of a whole blog may tell of any post."""
    posts = corpus.posts
    posts = Posts(posts.ids[chosen], posts.blogs[chosen], posts.digests[chosen], posts.days[chosen])
    ids = set(posts.ids.tolist())
    return replace(corpus, posts=posts, taggings=[t for t in corpus.taggings if t.post in ids])


def shuffled(items: Array) -> Array:
    return np.random.default_rng(0).permutation(items)


def places_in_blog(blogs: Array) -> Array:
    """For each entry, how many before it are of the same blog."""
    order = np.argsort(blogs, kind="stable")
    places = np.empty(len(blogs), np.int64)
    places[order] = np.arange(len(blogs)) - np.searchsorted(blogs[order], blogs[order])
    return places


def sample(held_out: Snapshot, *, evenly: bool = True) -> Snapshot:
    """A seeded sample of the posts: as many from each blog as can be, or else any."""
    blogs = held_out.posts.blogs
    rows = shuffled(np.flatnonzero(np.isin(blogs, shuffled(np.unique(blogs))[:MOST_BLOGS])))
    if evenly:
        rows = rows[np.argsort(places_in_blog(blogs[rows]), kind="stable")]
    return only(held_out, np.isin(np.arange(len(blogs)), rows[:MOST_POSTS]))


def by_time(corpus: Snapshot) -> Split:
    """One date cuts every blog, so that the model knows nobody's future."""
    days, tagged = corpus.posts.days, _tagged(corpus)
    dated = np.sort(days[tagged & ~np.isnan(days)])
    if len(dated) < LEAST_POSTS:
        raise Unsupported(f"It needs {LEAST_POSTS} tagged posts with a date, and has {len(dated)}.")
    after_first = dated[dated > dated[0]]
    if not len(after_first):
        raise Unsupported("All the tagged posts have the same date.")
    cut = max(dated[int(len(dated) * (1 - _HELD_OUT_POSTS))], after_first[0])
    day = date(1970, 1, 1) + timedelta(days=int(cut // 1))
    description = (
        f"The model learns from posts before {day}, and is scored on later ones of the same blogs."
    )
    if undated := int(np.isnan(days).sum()):
        description += f" It leaves out {counted(undated, 'undated post')}."
    return _within_blogs(corpus, days < cut, tagged & (days >= cut), description)


def at_random(corpus: Snapshot) -> Split:
    """What stands in for a split by time where dates cannot give one."""
    tagged = np.flatnonzero(_tagged(corpus))
    held_out = np.zeros(len(corpus.posts), bool)
    held_out[shuffled(tagged)[: int(len(tagged) * _HELD_OUT_POSTS)]] = True
    description = (
        "In place of the split by time, a random fifth of the tagged posts is held out."
        " The model may know later posts, so the scores are higher than new posts would get."
    )
    return _within_blogs(corpus, ~held_out, held_out, description)


def by_blog(corpus: Snapshot) -> Split:
    blogs, tagged = corpus.posts.blogs, _tagged(corpus)
    candidates = np.unique(blogs[tagged])
    if len(candidates) < 2:
        raise Unsupported("It needs two blogs with tags, and has one.")
    unseen = shuffled(candidates)[: max(1, int(len(candidates) * _HELD_OUT_BLOGS))]
    description = (
        f"Of {len(candidates):,} tagged blogs, the model learns nothing from {len(unseen):,},"
        " whose posts are then tagged as those of a new blog would be."
    )
    held_out = np.isin(blogs, unseen)
    return _split(corpus, ~held_out, held_out & tagged, description)


def _tagged(corpus: Snapshot) -> Array:
    tagged = np.isin(corpus.posts.ids, [tagging.post for tagging in corpus.taggings])
    if (count := tagged.sum()) < LEAST_POSTS:
        raise Unsupported(f"It needs {LEAST_POSTS} posts tagged by their authors, and has {count}.")
    return tagged


def _within_blogs(corpus: Snapshot, training: Array, held_out: Array, description: str) -> Split:
    blogs = corpus.posts.blogs
    held_out = held_out & np.isin(blogs, blogs[training])
    if not held_out.any():
        raise Unsupported("No blog has posts on both sides of the split.")
    return _split(corpus, training, held_out, description)


def _split(corpus: Snapshot, training: Array, held_out: Array, description: str) -> Split:
    digests = corpus.posts.digests
    copies = np.isin(digests, digests[held_out])  # A cross-posted text would bring its tags along.
    split = Split(only(corpus, training & ~copies), only(corpus, held_out), description)
    if not split.training.taggings:
        raise Unsupported("Apart from copies of the scored posts, none is left to learn from.")
    return split
