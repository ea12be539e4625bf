"""When to refit. Changes count at once anyway, so a refit is never urgent for their sake."""

from typing import Any

from suggestions.models import ModelVersion
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue

_LEAST_DELAY = 120
_REST_FACTOR = 20  # Steady reviewing keeps a worker fitting for a twentieth of the time at most.


def request_fit(*, force: bool = False) -> Job:
    return enqueue(Job.Task.FIT, force=force)


def refit_after_change(*, posts: bool, **_: Any) -> None:
    if posts:
        request_fit()
        return
    shared = ModelVersion.objects.filter(blog=None, state=ModelVersion.State.CURRENT)
    seconds = shared.values_list("seconds", flat=True).first() or 0
    enqueue(Job.Task.FIT, delay=max(_LEAST_DELAY, _REST_FACTOR * seconds), force=False)
