"""When to refit. Changes count at once anyway, so a refit is never urgent for their sake."""

from collections.abc import Sequence
from typing import Any

from suggestions.models import ModelVersion, Placement, Shard
from tagger_site.database import batches
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue

_LEAST_DELAY = 120
_REST_FACTOR = 20  # Steady reviewing keeps a worker fitting for a twentieth of the time at most.


def request_fit(shard: int | None = None, *, force: bool = False, delay: float = 0) -> Job:
    """Without a shard, the job places new blogs and then asks for the fits that are needed."""
    if shard and Shard.objects.exclude(pk=shard).exists():
        return enqueue(Job.Task.FIT, delay=delay, force=force, shard=shard)
    return enqueue(Job.Task.FIT, delay=delay, force=force)


def shards_of(blogs: Sequence[int]) -> list[int]:
    """One for each of the blogs that has been placed."""
    return [
        shard
        for batch in batches(blogs)
        for shard in Placement.objects.filter(blog__in=batch).values_list("shard", flat=True)
    ]


def refit_after_change(*, blogs: Sequence[int], posts: bool, **_: Any) -> None:
    shards = shards_of(blogs)
    for shard in {*shards, *[None] * (len(shards) < len(blogs))}:
        request_fit(shard, delay=0 if posts else _rest(shard))


def _rest(shard: int | None) -> float:
    serving = ModelVersion.objects.filter(shard=shard or 0, state=ModelVersion.State.CURRENT)
    return max(
        _LEAST_DELAY, _REST_FACTOR * (serving.values_list("seconds", flat=True).first() or 0)
    )
