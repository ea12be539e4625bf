"""Putting jobs in the queue, and back in it when their worker has died."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tagger_site.database import on_postgresql
from tagger_site.jobs import broker
from tagger_site.jobs.control import CANCELLED
from tagger_site.jobs.models import Job
from tagger_site.jobs.queues import QUEUES

MAX_ATTEMPTS = 3
SILENCE = timedelta(seconds=45)  # Longer than a heartbeat can wait for the database.
_KEPT_FOR = timedelta(days=30)
_RESENT = 16  # Of each queue. A worker that one message wakes goes on to the other jobs.


def enqueue(task: Job.Task, owner_id: int | None = None, delay: float = 0, **arguments: Any) -> Job:
    """Queue a job. If its twin is still waiting, that one serves, at the earlier time."""
    run_after = timezone.now() + timedelta(seconds=delay)
    with transaction.atomic(savepoint=False):
        # The lock keeps the twin from starting before the caller's changes are committed. To wait
        # for another's lock would make every decision on the site wait for every other.
        job = twins(task, owner_id, arguments).select_for_update(skip_locked=True).first()
        if job and job.run_after <= run_after:
            return job
        job = job or Job(task=task, owner_id=owner_id, arguments=arguments)
        job.run_after = run_after
        job.save()
        if not delay:  # Else the sweep sends it: Redis repeats messages that are held for long.
            broker.send_on_commit(job)
    return job


def enqueue_for_blogs(task: Job.Task, owners: Mapping[int, int]) -> None:
    """A job for each of these blogs that has none waiting, with one look at the queue."""
    waiting = Job.objects.filter(state=Job.State.QUEUED, task=task)
    covered = set(waiting.values_list("arguments__blog", flat=True))
    jobs = Job.objects.bulk_create(
        Job(task=task, owner_id=owner, arguments={"blog": blog})
        for blog, owner in owners.items()
        if blog not in covered
    )
    for job in jobs[:_RESENT]:
        broker.send_on_commit(job)


def twins(task: str, owner_id: int | None, arguments: dict[str, Any]) -> QuerySet[Job]:
    return Job.objects.filter(
        state=Job.State.QUEUED, task=task, owner=owner_id, arguments=arguments
    )


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, run_after__lte=timezone.now())


def ready_jobs(tasks: Iterable[str]) -> QuerySet[Job]:
    """In order. One person's imports must not fill a worker's slots by waiting for each other."""
    importing = Job.objects.filter(state=Job.State.RUNNING, task=Job.Task.IMPORT)
    if on_postgresql():  # SQLite has one writer, so there everyone's imports take turns.
        importing = importing.filter(owner=OuterRef("owner"))
    free = ~Q(task=Job.Task.IMPORT) | ~Exists(importing)
    return due_jobs().filter(free, task__in=list(tasks)).order_by("task", "pk")


def active_jobs() -> QuerySet[Job]:
    return due_jobs() | Job.objects.filter(state=Job.State.RUNNING)


def sweep() -> None:
    """Requeue or fail jobs whose worker went silent, and send the messages that Redis lacks."""
    now = timezone.now()
    silent = Job.objects.filter(state=Job.State.RUNNING, heartbeat__lt=now - SILENCE)
    old = Job.objects.filter(state=Job.State.DONE, finished_at__lt=now - _KEPT_FOR)
    # Looking first spares the write lock in the usual case.
    if silent.exists():
        failed = {"state": Job.State.FAILED, "finished_at": now}
        cause = f"The worker stopped {MAX_ATTEMPTS} times during this job. It may lack memory."
        silent.filter(cancelled=True).update(message=CANCELLED, **failed)
        silent.filter(attempts__gte=MAX_ATTEMPTS).update(message=cause, **failed)
        silent.update(state=Job.State.QUEUED)
    if old.exists():
        old.delete()
    if settings.REDIS_URL:
        for queue in QUEUES.values():
            jobs = list(ready_jobs(queue.tasks)[:_RESENT])
            if jobs and broker.backlog(queue.name) == 0:
                for job in jobs:
                    broker.send(job)
