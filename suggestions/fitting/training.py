"""Keeping each shard's model, and the own models of private blogs, up to date."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from hashlib import blake2b
from typing import TypeAlias

import numpy as np

from corpus.models import Blog, Post, PostQuerySet, Tagging
from suggestions.asking.snapshots import read_taggings, snapshot
from suggestions.engine import storage
from suggestions.engine.fitting import fit
from suggestions.engine.model import Model
from suggestions.engine.snapshot import Snapshot
from suggestions.fitting import own_models, parameters, shards, versions
from suggestions.fitting.model_files import Fitted
from suggestions.fitting.scheduling import request_fit
from suggestions.fitting.staleness import LONGEST_WAIT, is_stale
from suggestions.many.generation import outdated_blogs
from suggestions.models import ModelVersion, Shard
from tagger_site.database import batches
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue_for_blogs
from tagger_site.locks import lock
from tagger_site.progress import Report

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
    surroundings: int = 0  # It is refitted when this changes,
    must_forget: Callable[[Model], bool] = lambda _: False  # or when it holds too much.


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
    """Place the new blogs, and list the shards that may need a fit besides theirs."""
    with lock("fit"):
        shards.place_new_blogs()
        versions.remove_old_files()
    everything, settings = _all_shards(), parameters.in_force().values()
    if when != When.STALE or len(everything) == 1:
        return everything
    sound = versions.current_versions().exclude(fingerprint=versions.CONDEMNED).filter(blog=None)
    served = {one.shard_id for one in sound if one.parameters == settings}
    return [shard for shard in everything if shard not in served]


def split(shard: int) -> list[int]:
    with lock(f"fit-{shard}"):
        return shards.split_if_full(shard)


def update(shard: int, report: Report, when: When) -> None:
    """Fit the shard's model and its blogs' own, where they are out of date."""
    with lock(f"fit-{shard}"), ExitStack() as afterwards:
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
            return _fit(material, teaching, shard, report, version)

        def read() -> Snapshot:
            return snapshot(public, read_taggings(taggings))

        size = renew(_Material({"shard": shard}, public, teaching, read)).posts
        secluded = own_models.mostly_private(blogs)
        needless = versions.current_versions().filter(blog__in=blogs).exclude(blog__in=secluded)
        needless.update(state=ModelVersion.State.RETIRED)

        # These run last to first, and each of them even if another fails.
        afterwards.callback(_request_previews, shard, size)
        afterwards.callback(versions.remove_old_files, shard)
        ids = list(public.order_by("pk").values_list("pk", flat=True)) if secluded else []
        for blog in secluded:
            own = _Material(
                {"blog": blog.pk},
                blog.posts.live(),
                {blog.pk: blog.revision},
                partial(own_models.with_public_sample, blog, ids),
                size.bit_length(),  # The sample is drawn again when the shard has doubled.
                partial(own_models.has_withdrawn_sample, blog, ids),
            )
            afterwards.callback(renew, own)


def _request_previews(shard: int, model_size: int) -> None:
    outdated = outdated_blogs(model_size).filter(placement__shard=shard)
    enqueue_for_blogs(Job.Task.GENERATE, dict(outdated.values_list("pk", "owner")))


def _is_due(
    version: ModelVersion, fitted: Fitted, material: _Material, when: When, shard: int
) -> bool:
    if when == When.ALWAYS or version.held:
        return when == When.ALWAYS
    if material.must_forget(fitted.model):
        return True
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
    material: _Material,
    teaching: Mapping[int, int],
    shard: int,
    report: Report,
    replacing: ModelVersion | None,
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
    versions.publish(version, fitted, shard, replacing)
    return version


def _all_shards() -> list[int]:
    return list(Shard.objects.order_by("pk").values_list("pk", flat=True))
