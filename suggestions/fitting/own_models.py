"""Which blogs need a model of their own, and what it learns from."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Count, Q

from corpus.models import Blog, BlogQuerySet, Post, PostQuerySet, Tagging
from suggestions.asking.snapshots import read_taggings, snapshot
from suggestions.engine.model import Model
from suggestions.engine.snapshot import Snapshot

PUBLIC_SAMPLE = 2000  # Public posts that it learns from besides the blog's.


def mostly_private(blogs: BlogQuerySet) -> list[Blog]:
    """The shared model's spaces know too little of these blogs' words and tags."""

    def counts(posts: PostQuerySet) -> dict[int, int]:
        rows = posts.filter(blog__in=blogs).order_by()
        return dict(rows.values_list("blog").annotate(Count("pk")))

    public, live = counts(Post.objects.public()), counts(Post.objects.live())
    ids = [blog for blog, count in live.items() if 2 * public.get(blog, 0) < count]
    return list(Blog.objects.reviewed().in_bulk(ids).values())


def with_public_sample(blog: Blog, public: Sequence[int]) -> Snapshot:
    sample = public[:: 1 + len(public) // PUBLIC_SAMPLE]
    taggings = read_taggings(Tagging.objects.live().filter(blog=blog), own=True)
    taggings += read_taggings(Tagging.objects.public().filter(post__in=sample).exclude(blog=blog))
    return snapshot(Post.objects.live().filter(Q(blog=blog) | Q(pk__in=sample)), taggings)


def has_withdrawn_sample(blog: Blog, public: Sequence[int], model: Model) -> bool:
    return not np.isin(model.posts.ids[model.posts.blogs != blog.pk], public).all()
