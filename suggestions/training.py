"""Keeping each shard's model, and the own models of private blogs, up to date."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from hashlib import blake2b
from typing import TypeAlias

import numpy as np
from django.db.models import Count, Q

from corpus.models import Blog, BlogQuerySet, Post, PostQuerySet, Tagging
from suggestions import parameters, shards, versions
from suggestions.engine import storage
from suggestions.engine.fitting import fit
from suggestions.engine.snapshot import Snapshot
from suggestions.model_files import Fitted
from suggestions.models import ModelVersion, Shard
from suggestions.previews import outdated_blogs
from suggestions.scheduling import request_fit
from suggestions.snapshots import read_taggings, snapshot
from suggestions.staleness import LONGEST_WAIT, is_stale
from tagger_site.database import batches
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue_for_blogs
from tagger_site.locks import lock
from tagger_site.progress import Report

PUBLIC_SAMPLE = 2000  # Public posts that a blog's own model learns from besides the blog's.
_FITS_AT_ONCE = 4  # Each takes up to 1.5 GB.

Mapper: TypeAlias = Callable[[Callable[[int], None], Sequence[int]], Iterator[None]]


class When(StrEnum):
    STALE = "stale"
    CHANGED = "changed"
    ALWAYS = "always"


@dataclass(frozen=True)
class _Material:
    """What one model learns from."""

    whose: dict[str, int]
    posts: PostQuerySet
    revisions: Mapping[int, int]  # Of the blogs of those posts.
    read: Callable[[], Snapshot]
    surroundings: int = 0  # It is refitted when this changes.


def refit(report: Report, when: When = When.CHANGED, each: Mapper = map) -> list[ModelVersion]:
    """Bring every shard up to date here and now, and return their versions."""
    arrange()
    with_room = [part for shard in _all_shards() for part in split(shard)]

    def work(shard: int) -> None:
        done, count = with_room.index(shard), len(with_room)
        overall = (done / count, f"Fitting shard {done + 1} of {count}")
        update(shard, report if count == 1 else lambda *_: report(*overall), when)

    for some in batches(with_room, _FITS_AT_ONCE):
        list(each(work, some))
    return list(versions.current_versions().filter(blog=None).order_by("shard"))


def arrange(when: When = When.STALE) -> list[int]:
    """Place the new blogs, and list the shards that may need a fit."""
    with lock("fit"):
        grown = shards.place_new_blogs()
        versions.remove_old_files()
    everything, settings = _all_shards(), parameters.in_force().values()
    if when != When.STALE or len(everything) == 1:
        return everything
    sound = versions.current_versions().exclude(fingerprint=versions.CONDEMNED).filter(blog=None)
    served = {one.shard_id for one in sound if one.parameters == settings}
    return [shard for shard in everything if shard in grown or shard not in served]


def split(shard: int) -> list[int]:
    with lock(f"fit-{shard}"):
        return shards.split_if_full(shard)


def update(shard: int, report: Report, when: When) -> None:
    """Fit the shard's model and its blogs' own, where they are out of date."""
    with lock(f"fit-{shard}"):
        blogs = Blog.objects.live().filter(placement__shard=shard)
        # Read before the data, so that a change during the fit leaves its blog marked as changed.
        teaching = dict(blogs.public().order_by("pk").values_list("pk", "revision"))
        public = Post.objects.public().filter(blog__in=blogs)
        taggings = Tagging.objects.public().filter(blog__in=blogs)

        def renew(material: _Material) -> ModelVersion:
            version, fitted = versions.current(**material.whose)
            if version and not _is_due(version, fitted, material, when, shard):
                return version
            if version and version.shard_id:
                shards.describe(shard)
            return _fit(material, teaching, shard, report)

        size = renew(
            _Material(
                {"shard": shard},
                public,
                teaching,
                lambda: snapshot(public, read_taggings(taggings)),
            )
        ).posts
        secluded = _mostly_private(blogs)
        for blog in secluded:
            # The public sample is drawn again when the shard has doubled, not on every change.
            read = partial(_with_public_sample, blog, public)
            revisions = {blog.pk: blog.revision}
            renew(
                _Material({"blog": blog.pk}, blog.posts.live(), revisions, read, size.bit_length())
            )
        needless = versions.current_versions().filter(blog__in=blogs).exclude(blog__in=secluded)
        needless.update(state=ModelVersion.State.RETIRED)
        versions.remove_old_files(shard)
    outdated = outdated_blogs(size).filter(placement__shard=shard)
    enqueue_for_blogs(Job.Task.GENERATE, dict(outdated.values_list("pk", "owner")))


def _is_due(
    version: ModelVersion, fitted: Fitted, material: _Material, when: When, shard: int
) -> bool:
    if when == When.ALWAYS or version.held:
        return when == When.ALWAYS
    setting, data = _fingerprint(material)
    if version.fingerprint == setting + data:
        return False
    if when == When.CHANGED or not version.fingerprint.startswith(setting):
        return True
    if is_stale(version, fitted, material.posts, material.revisions):
        return True
    request_fit(shard, delay=LONGEST_WAIT.total_seconds())
    return False


def _fingerprint(material: _Material) -> tuple[str, str]:
    setting = (storage.FORMAT, parameters.in_force().values(), material.surroundings)
    first, second = (
        blake2b(repr(part).encode(), digest_size=8).hexdigest()
        for part in (setting, material.revisions)
    )
    return first, second


def _fit(
    material: _Material, teaching: Mapping[int, int], shard: int, report: Report
) -> ModelVersion:
    methods, start = parameters.in_force(), time.perf_counter()
    version = ModelVersion(
        **{f"{name}_id": pk for name, pk in material.whose.items()},
        fingerprint="".join(_fingerprint(material)),
        parameters=methods.values(),
    )
    revisions = np.array([*{**teaching, **material.revisions}.items()], np.int64).reshape(-1, 2)
    fitted = Fitted(fit(material.read(), methods.fit, report), revisions)
    version.seconds = round(time.perf_counter() - start, 2)
    versions.publish(version, fitted, shard)
    return version


def _all_shards() -> list[int]:
    return list(Shard.objects.order_by("pk").values_list("pk", flat=True))


def _mostly_private(blogs: BlogQuerySet) -> list[Blog]:
    """The shared model's spaces know too little of these blogs' words and tags."""

    def counts(posts: PostQuerySet) -> dict[int, int]:
        rows = posts.filter(blog__in=blogs).order_by()
        return dict(rows.values_list("blog").annotate(Count("pk")))

    public, live = counts(Post.objects.public()), counts(Post.objects.live())
    ids = [blog for blog, count in live.items() if 2 * public.get(blog, 0) < count]
    return list(Blog.objects.reviewed().in_bulk(ids).values())


def _with_public_sample(blog: Blog, public: PostQuerySet) -> Snapshot:
    ids = list(public.exclude(blog=blog).order_by("pk").values_list("pk", flat=True))
    sample = ids[:: 1 + len(ids) // PUBLIC_SAMPLE]
    taggings = read_taggings(Tagging.objects.live().filter(blog=blog), own=True)
    taggings += read_taggings(Tagging.objects.public().filter(post__in=sample))
    return snapshot(Post.objects.live().filter(Q(blog=blog) | Q(pk__in=sample)), taggings)
