"""A worker's hold on a running job: its heartbeat, its progress and the order to stop."""

import threading
from contextlib import suppress
from typing import Any

from django.db import Error, connection
from django.db.models import F
from django.utils import timezone

from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import ready_jobs, twins

_BEAT_SECONDS = 0.5


class Stopped(BaseException):
    """The job was cancelled, or handed to another worker. No `except Exception` swallows it."""


class Claim:
    held: set["Claim"] = set()  # By this process.
    _closed = False  # It is stopping, and takes no more.

    def __init__(self, job: Job) -> None:
        self.job = job
        # If the job is handed to another worker meanwhile, this one can no longer write to it.
        self._row = Job.objects.filter(
            pk=job.pk, state=Job.State.RUNNING, started_at=job.started_at
        )
        self._latest: dict[str, Any] = {}
        self._wanted = not job.cancelled
        self._ended = threading.Event()

    @classmethod
    def take(cls, job_id: int, task: str) -> "Claim | None":
        now, row = timezone.now(), ready_jobs([task]).filter(pk=job_id)
        running = {"state": Job.State.RUNNING, "started_at": now, "heartbeat": now}
        if cls._closed or not row.update(attempts=F("attempts") + 1, **running):
            return None
        job = Job.objects.get(pk=job_id)
        if not job.owner_id:  # Requests that overlap may each have queued it. This run serves all.
            twins(job.task, None, job.arguments).delete()
        return cls(job)

    def __enter__(self) -> "Claim":
        self.held.add(self)
        threading.Thread(target=self._beat, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.held.discard(self)

    def report(self, fraction: float, stage: str) -> None:
        if not self._wanted:
            raise Stopped
        self._latest = {"progress": fraction, "message": stage}

    def end(self, **fields: Any) -> None:
        self._row.update(**fields)

    @classmethod
    def hand_back_all(cls) -> None:
        """For a worker that is told to stop. That does not count as an attempt."""
        cls._closed = True
        with suppress(Error):  # Then the sweep does it.
            for claim in list(cls.held):
                claim.end(state=Job.State.QUEUED, attempts=claim.job.attempts - 1)

    def _beat(self) -> None:
        """Proves that the worker lives through a long computation."""
        while not self._ended.wait(_BEAT_SECONDS):
            try:
                self._row.update(heartbeat=timezone.now(), **self._latest)
                self._wanted = self._row.filter(cancelled=False).exists()
            except Error:
                connection.close()  # The next beat may get through on a new one.
        connection.close()
