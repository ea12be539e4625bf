"""Running a job, and recording its outcome."""

import logging
import time
from collections.abc import Callable, Iterable
from contextvars import Context
from datetime import timedelta
from typing import Any, TypeAlias

from django.db import connection
from django.utils import timezone

from tagger_site.celery import app, load_tasks
from tagger_site.database import OUTAGES
from tagger_site.errors import UserError
from tagger_site.jobs.claims import Claim, Stopped
from tagger_site.jobs.control import CANCELLED
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import MAX_ATTEMPTS, ready_jobs
from tagger_site.progress import Report

logger = logging.getLogger(__name__)

Work: TypeAlias = Callable[[Job, Report], Any]

_AFTER_OUTAGE = timedelta(seconds=5)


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
    if outcome["state"] != Job.State.QUEUED:
        outcome["finished_at"] = timezone.now()
    claim.end(**outcome)
    seconds = time.monotonic() - start
    logger.info("job=%s task=%s %s seconds=%.2f", job.pk, job.task, outcome["state"], seconds)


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
        if isinstance(error, OUTAGES):
            connection.close()
            if job.attempts < MAX_ATTEMPTS:
                return {"state": Job.State.QUEUED, "run_after": timezone.now() + _AFTER_OUTAGE}
        cause = f"An unexpected {type(error).__name__} stopped this. The server's log has more."
    else:
        done = {"state": Job.State.DONE, "progress": 1, "message": "", "cancelled": False}
        return done | {"result": result}
    return {"state": Job.State.FAILED, "message": cause}
