"""Putting jobs in the queue, and back in it when their worker has died."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tagger_site.jobs.models import Job

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
SILENCE = timedelta(seconds=45)  # Longer than a heartbeat can wait for the database.
_KEPT_FOR = timedelta(days=30)


def enqueue(task: Job.Task, owner_id: int | None = None, delay: float = 0, **arguments: Any) -> Job:
    """Queue a job. If its twin is still waiting, that one serves, at the earlier time."""
    run_after = timezone.now() + timedelta(seconds=delay)
    with transaction.atomic():
        twins = Job.objects.filter(
            state=Job.State.QUEUED, task=task, owner=owner_id, arguments=arguments
        )
        job = twins.first()
        if job and job.run_after <= run_after:
            return job
        if job:
            twins.update(run_after=run_after)
            job.run_after = run_after
        else:
            job = Job.objects.create(
                task=task, owner_id=owner_id, arguments=arguments, run_after=run_after
            )
        transaction.on_commit(lambda: _send(job))
    return job


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, run_after__lte=timezone.now())


def active_jobs() -> QuerySet[Job]:
    return due_jobs() | Job.objects.filter(state=Job.State.RUNNING)


def sweep() -> None:
    """Requeue or fail jobs whose worker went silent, and resend messages that may be lost."""
    now = timezone.now()
    silent = Job.objects.filter(state=Job.State.RUNNING, heartbeat__lt=now - SILENCE)
    old = Job.objects.filter(state=Job.State.DONE, finished_at__lt=now - _KEPT_FOR)
    # Looking first spares the write lock in the usual case.
    if silent.exists():
        cause = f"The worker stopped {MAX_ATTEMPTS} times during this job. It may lack memory."
        silent.filter(attempts__gte=MAX_ATTEMPTS).update(
            state=Job.State.FAILED, message=cause, finished_at=now
        )
        silent.update(state=Job.State.QUEUED)
    if old.exists():
        old.delete()
    if settings.REDIS_URL:
        for job in due_jobs().filter(heartbeat__lt=now - SILENCE).order_by("task", "pk")[:100]:
            if not _send(job):
                break
            due_jobs().filter(pk=job.pk).update(heartbeat=now)


def _send(job: Job) -> bool:
    if not settings.REDIS_URL:
        return False  # The local worker reads the table.
    # Imported here so that a laptop's pages and commands do not pay for Celery's start-up.
    from kombu.exceptions import OperationalError

    from tagger_site.celery import app

    try:
        app.send_task(job.task, [job.pk], eta=job.run_after, ignore_result=True)
    except OperationalError as error:
        logger.warning("%s waits until Redis is back: %s", job, error)
        return False
    return True
