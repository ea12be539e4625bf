"""Whether the site and what it leans on are working. The answer is public, so it holds no names."""

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.core.files.storage import FileSystemStorage, storages
from django.db import connection

from tagger_site import disk
from tagger_site.jobs import broker, presence
from tagger_site.jobs.models import Job
from tagger_site.jobs.queues import QUEUES, SHORT

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2
_FRESH_SECONDS = 1


def _database() -> bool:
    Job.objects.exists()
    return True


def _broker() -> bool:
    return broker.backlog(SHORT.name) is not None


def _storage() -> bool:
    storage = storages["default"]
    storage.listdir("")
    shared = [storage.location] if isinstance(storage, FileSystemStorage) else []
    return all(
        os.access(folder, os.W_OK) and disk.has_room(folder)
        for folder in (settings.DATA_DIR, *shared)
    )


def _workers() -> bool:
    return presence.served_queues() >= QUEUES.keys()


def _passes(name: str, check: Callable[[], bool]) -> bool:
    try:
        return check()
    except Exception as error:
        logger.warning("The %s check failed: %s", name, error)
        return False
    finally:
        connection.close()


class Health:
    """A part that hangs holds one thread, however often it is asked about."""

    def __init__(self) -> None:
        self._checks = {"database": _database, "storage": _storage, "workers": _workers}
        if settings.REDIS_URL:
            self._checks["broker"] = _broker
        self._pool = ThreadPoolExecutor(len(self._checks), "health")
        self._lock = threading.Lock()
        self._latest: dict[str, tuple[float, Future[bool]]] = {}

    def report(self) -> dict[str, str]:
        """Only the database is vital: review goes on without the rest."""
        with self._lock:
            futures = {name: self._asked(name) for name in self._checks}
        wait(futures.values(), _PATIENCE_SECONDS)
        fine = {name: one.done() and one.result() for name, one in futures.items()}
        status = "ok" if all(fine.values()) else "degraded" if fine["database"] else "down"
        return {"status": status} | {name: "ok" if ok else "down" for name, ok in fine.items()}

    def _asked(self, name: str) -> Future[bool]:
        when, future = self._latest.get(name, (0, None))
        if not future or (future.done() and time.monotonic() > when + _FRESH_SECONDS):
            future = self._pool.submit(_passes, name, self._checks[name])
            self._latest[name] = (time.monotonic(), future)
        return future
