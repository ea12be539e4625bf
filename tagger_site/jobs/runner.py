"""Running a job, and recording its outcome."""

import logging
import time
from collections.abc import Callable, Iterable
from contextvars import Context
from datetime import timedelta
from typing import Any, TypeAlias

from django.db import connection, transaction
from django.utils import timezone

from tagger_site import disk, faults
from tagger_site.celery import app, load_tasks
from tagger_site.database import OUTAGES
from tagger_site.errors import UserError
from tagger_site.jobs.claims import Claim, Stopped
from tagger_site.jobs.control import CANCELLED
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import MAX_ATTEMPTS, enqueue, ready_jobs
from tagger_site.progress import Report

logger = logging.getLogger(__name__)

Work: TypeAlias = Callable[[Job, Report], Any]

_AFTER_OUTAGE = timedelta(seconds=5)
_NO_DATABASE = "The database did not answer, so this was given up."
_UNKNOWN = "Something unexpected stopped this. The server's log has the cause."
# Nobody has a button for these, so after a full disk they come again by themselves.
_UNATTENDED = (Job.Task.FIT, Job.Task.GENERATE)
_LEAST_REST_SECONDS, _REST_FACTOR = 60, 10


def job_task(name: Job.Task) -> Callable[[Work], Any]:
    """Make a Celery task of idempotent work, whose return value becomes the job's result."""

    def register(work: Work) -> Any:
        def task(job_id: int) -> None:
            if claim := Claim.take(job_id, name):
                # A job acts for its owner, so it inherits nothing from the command that runs it.
                Context().run(_run, claim, work)

        return app.task(task, name=name.value)

    return register


def run_due_jobs(tasks: Iterable[Job.Task] = Job.Task) -> None:
    load_tasks()
    while job := ready_jobs(tasks).first():
        app.tasks[job.task](job.pk)


def _run(claim: Claim, work: Work) -> None:
    job, start = claim.job, time.monotonic()
    logger.info("job=%s task=%s attempt=%s started", job.pk, job.task, job.attempts)
    with claim:
        outcome = _outcome(claim, work)
        seconds, state = time.monotonic() - start, outcome["state"]
        logger.info("job=%s task=%s %s seconds=%.2f", job.pk, job.task, state, seconds)
        while not _recorded(claim, outcome, seconds):
            time.sleep(1)


def _recorded(claim: Claim, outcome: dict[str, Any], seconds: float) -> bool:
    """What stopped the job may stop this too. Left as running, it would pass for a crash."""
    job = claim.job
    finished_at = None if outcome["state"] == Job.State.QUEUED else timezone.now()
    try:
        with transaction.atomic():
            claim.end(**outcome, finished_at=finished_at)
            if outcome.get("message") == disk.FULL and job.task in _UNATTENDED:
                rest = max(_LEAST_REST_SECONDS, _REST_FACTOR * seconds)
                enqueue(Job.Task(job.task), job.owner_id, rest, **job.arguments)
    except OUTAGES:
        connection.close()
        return False
    return True


def _outcome(claim: Claim, work: Work) -> dict[str, Any]:
    job = claim.job
    try:
        claim.report(0, "")
        result = work(job, claim.report)
    except Stopped:
        cause = CANCELLED
    except UserError as error:
        cause = str(error)
    except Exception as error:
        logger.exception("job=%s task=%s raised", job.pk, job.task)
        cause = faults.cause_of(error) or _UNKNOWN
        if faults.may_pass(error):
            connection.close()
            if job.attempts < MAX_ATTEMPTS:
                return {"state": Job.State.QUEUED, "run_after": timezone.now() + _AFTER_OUTAGE}
            cause = _NO_DATABASE
    else:
        done = {"state": Job.State.DONE, "progress": 1, "message": "", "cancelled": False}
        return done | {"result": result}
    return {"state": Job.State.FAILED, "message": cause}
