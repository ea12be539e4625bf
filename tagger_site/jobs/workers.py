"""A process that serves one queue: through Celery with REDIS_URL, else from the table."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from django.conf import settings
from django.db import connection

from tagger_site.database import OUTAGES
from tagger_site.jobs import presence
from tagger_site.jobs.claims import Claim
from tagger_site.jobs.queue import ready_jobs
from tagger_site.jobs.queues import Queue
from tagger_site.supervisor import wait_for_ever

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
_REST_SECONDS = 2


def serve(queue: Queue) -> None:
    # SQLite's driver gives up the interpreter for each row. Beside a busy thread it would wait
    # 5 ms to get it back, while holding the database's only write lock.
    sys.setswitchinterval(0.0002)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, _stop)
    repeat(partial(presence.announce, queue), presence.ANNOUNCE_SECONDS)
    if settings.REDIS_URL:
        _consume(queue)
        return
    repeat(partial(_start_job, queue, []), _POLL_SECONDS)
    wait_for_ever()


def repeat(chore: Callable[[], object], seconds: float) -> None:
    """In a thread of its own, which outlives any failure, such as the database's restart."""

    def loop() -> None:
        while True:
            try:
                chore()
            except Exception:
                logger.exception("A worker's routine failed, and will be tried again")
                connection.close()
                time.sleep(_REST_SECONDS)
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()


def _start_job(queue: Queue, threads: list[threading.Thread]) -> None:
    threads[:] = [thread for thread in threads if thread.is_alive()]
    if len(threads) < queue.slots and ready_jobs(queue.tasks).exists():
        from tagger_site.celery import load_tasks  # An idle process stays small.

        load_tasks()  # Before two threads can race to do it.
        threads.append(threading.Thread(target=_drain, args=[queue], daemon=True))
        threads[-1].start()


def _drain(queue: Queue) -> None:
    from tagger_site.jobs.runner import run_due_jobs

    try:
        run_due_jobs(queue.tasks)
    except OUTAGES:
        logger.exception("No job could be started")
        time.sleep(_REST_SECONDS)
    finally:
        connection.close()


def _consume(queue: Queue) -> None:
    from celery import signals

    from tagger_site.celery import app

    # Without this, Celery would replace our log's format and level.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    signals.task_postrun.connect(lambda **_: _drain(queue), weak=False)
    signals.worker_shutting_down.connect(lambda **_: _stop(), weak=False)
    options = [f"--queues={queue.name}", f"--hostname={presence.worker_name(queue)}"]
    options += ["--pool=threads", f"--concurrency={queue.slots}"]
    options += ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", *options])


def _stop(*_: object) -> NoReturn:
    """A job survives being killed at any point, so the next worker need not wait for this one."""
    # In a thread, since the database may not answer.
    handing_back = threading.Thread(target=Claim.hand_back_all)
    handing_back.start()
    handing_back.join(5)
    os._exit(0)
