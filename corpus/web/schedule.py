"""When a followed blog is checked next."""

import random
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus.web.models import Subscription
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue
from tagger_site.locks import lock_until_commit

OWN_INTERVAL = timedelta(hours=1)
NEIGHBOUR_INTERVAL = timedelta(days=1)
LONGEST_INTERVAL = timedelta(days=7)


def next_check(*, reference: bool, failures: int = 0, wait: float = 0) -> datetime:
    """Each failure in a row doubles the interval. `wait` is the site's own wish, in seconds."""
    interval = (NEIGHBOUR_INTERVAL if reference else OWN_INTERVAL) * 2 ** min(failures, 10)
    seconds = min(max(interval.total_seconds(), wait), LONGEST_INTERVAL.total_seconds())
    # Blogs that were added together drift apart.
    return timezone.now() + timedelta(seconds=seconds * random.uniform(1, 1.1))


def due() -> QuerySet[Subscription]:
    waiting = Subscription.objects.filter(next_check_at__lte=timezone.now())
    return waiting.filter(blog__owner__is_active=True).order_by("-asked", "next_check_at")


def request_refresh() -> None:
    """Queue a refresh if a check is due. Only one runs at a time, so it holds one worker."""
    unfinished = Job.objects.filter(
        task=Job.Task.REFRESH, state__in=[Job.State.QUEUED, Job.State.RUNNING]
    )
    if due().exists() and not unfinished.exists():  # Looking first spares the write lock.
        with transaction.atomic():
            lock_until_commit("refresh")
            if not unfinished.exists():
                enqueue(Job.Task.REFRESH)


def check_now(subscriptions: QuerySet[Subscription]) -> None:
    subscriptions.update(next_check_at=timezone.now(), asked=True)
    request_refresh()
