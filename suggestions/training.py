"""Keeping the shared model, and the own models of private blogs, up to date."""

import time
from collections.abc import Callable
from functools import partial
from hashlib import blake2b

import numpy as np
from django.db import transaction
from django.db.models import Count, Q

from corpus.models import Blog, Post, PostQuerySet, Tagging
from suggestions import parameters, versions
from suggestions.engine import storage
from suggestions.engine.fitting import fit
from suggestions.engine.snapshot import Snapshot
from suggestions.models import ModelVersion
from suggestions.previews import outdated_blogs
from suggestions.snapshots import read_taggings, snapshot
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue
from tagger_site.locks import lock
from tagger_site.progress import Report

PUBLIC_SAMPLE = 2000  # Public posts that a blog's own model learns from besides the blog's.


def refit(report: Report, *, force: bool = False) -> ModelVersion:
    """Fit whatever is out of date, and return the shared model's version."""
    with lock("fit"):
        # Read before the data, so that a change during the fit leaves its blog marked as changed.
        blogs = list(Blog.objects.live().order_by("pk").values_list("pk", "revision", "private"))
        methods = parameters.in_force()
        revisions = np.array(blogs, np.int64).reshape(-1, 3)[:, :2]

        def update(blog_id: int | None, data: object, read: Callable[[], Snapshot]) -> None:
            identity = repr((storage.FORMAT, methods.values(), data)).encode()
            fingerprint = blake2b(identity, digest_size=16).hexdigest()
            version, _ = versions.current(blog_id)
            if force or not version or version.fingerprint != fingerprint:
                start = time.perf_counter()
                fitted = versions.Fitted(fit(read(), methods.fit, report), revisions)
                versions.publish(fitted, blog_id, fingerprint, time.perf_counter() - start)

        update(None, [(pk, revision) for pk, revision, private in blogs if not private], _public)
        shared = versions.current_versions().get(blog=None)
        secluded = _mostly_private_blogs()
        for blog in secluded:
            # The public sample is drawn again when the corpus has doubled, not on every change.
            data = (blog.revision, shared.posts.bit_length())
            update(blog.pk, data, partial(_with_public_sample, blog))
        needless = versions.current_versions().exclude(blog=None).exclude(blog__in=secluded)
        needless.update(state=ModelVersion.State.RETIRED)
        versions.remove_old_files()
    with transaction.atomic():
        for blog_id, owner_id in outdated_blogs(shared.posts).values_list("pk", "owner"):
            enqueue(Job.Task.GENERATE, owner_id, blog=blog_id)
    return shared


def _public() -> Snapshot:
    return snapshot(Post.objects.public(), read_taggings(Tagging.objects.public()))


def _mostly_private_blogs() -> list[Blog]:
    """The shared model's spaces know too little of these blogs' words and tags."""

    def counts(posts: PostQuerySet) -> dict[int, int]:
        return dict(posts.order_by().values_list("blog").annotate(Count("pk")))

    public, live = counts(Post.objects.public()), counts(Post.objects.live())
    ids = [blog for blog, count in live.items() if 2 * public.get(blog, 0) < count]
    return list(Blog.objects.reviewed().in_bulk(ids).values())


def _with_public_sample(blog: Blog) -> Snapshot:
    public = Post.objects.public().exclude(blog=blog).order_by("pk")
    ids = list(public.values_list("pk", flat=True))
    sample = ids[:: 1 + len(ids) // PUBLIC_SAMPLE]
    taggings = read_taggings(Tagging.objects.live().filter(blog=blog))
    taggings += read_taggings(Tagging.objects.public().filter(post__in=sample))
    return snapshot(Post.objects.live().filter(Q(blog=blog) | Q(pk__in=sample)), taggings)
