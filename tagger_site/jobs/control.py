"""What an operator can do to jobs."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tagger_site.jobs import broker
from tagger_site.jobs.models import Job

CANCELLED = "The site's operator cancelled this."


@transaction.atomic
def cancel(jobs: QuerySet[Job]) -> int:
    """A waiting job fails at once, and a running one at its next progress report."""
    waiting = jobs.filter(state=Job.State.QUEUED).update(
        state=Job.State.FAILED, cancelled=True, message=CANCELLED, finished_at=timezone.now()
    )
    return waiting + jobs.filter(state=Job.State.RUNNING).update(cancelled=True)


@transaction.atomic
def retry(jobs: QuerySet[Job]) -> int:
    """Queue failed jobs under their old ids, so that the pages that watch them follow."""
    failed = jobs.filter(state=Job.State.FAILED)
    for job in failed:
        broker.send_on_commit(job)
    return failed.update(
        state=Job.State.QUEUED,
        cancelled=False,
        attempts=0,
        progress=0,
        message="",
        run_after=timezone.now(),
        finished_at=None,
    )
