"""Waking Celery workers through Redis. A message only points to a job's row, so it may be lost
or repeated, and nobody need wait for it to be sent."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import transaction

from tagger_site.hosting import at_the_terminal
from tagger_site.jobs.models import Job
from tagger_site.jobs.queues import queue_of

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1
_REST_SECONDS = 5

_sender = ThreadPoolExecutor(1, "broker")
_resting_until = 0.0


def send_on_commit(job: Job) -> None:
    if not settings.REDIS_URL:
        return  # Local workers read the table.
    if at_the_terminal.get():  # A command may end, or fork, before a thread has sent it.
        transaction.on_commit(lambda: send(job))
    else:
        transaction.on_commit(lambda: _sender.submit(send, job))


def send(job: Job) -> None:
    global _resting_until
    if time.monotonic() < _resting_until:
        return
    # Imported here so that a laptop's pages and commands do not pay for Celery's start-up.
    from kombu.exceptions import OperationalError
    from redis import RedisError

    from tagger_site.celery import app

    try:
        app.send_task(job.task, [job.pk], queue=queue_of(job.task).name, ignore_result=True)
    except (OperationalError, RedisError) as error:
        logger.warning("%s waits until Redis is back: %s", job, error)
        _resting_until = time.monotonic() + _REST_SECONDS


def backlog(queue_name: str) -> int | None:
    """The messages that no worker has taken yet; None if Redis does not answer."""
    from redis import Redis, RedisError

    patience: dict[str, Any] = dict.fromkeys(
        ["socket_timeout", "socket_connect_timeout"], PATIENCE_SECONDS
    )
    try:
        with Redis.from_url(settings.REDIS_URL, **patience) as client:
            return client.llen(queue_name)
    except RedisError:
        return None
