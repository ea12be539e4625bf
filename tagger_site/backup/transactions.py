"""A backup's view of a live database, and a restore's sole use of one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from filelock import FileLock

from tagger_site.backup.schema import present_tables, quote
from tagger_site.database import on_postgresql
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import SILENCE
from tagger_site.progress import Report

PATIENCE = 60  # Seconds.


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query sees one moment, and no writer waits. On SQLite, `atomic` would stop them all."""
    tables = present_tables()
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if on_postgresql() else "BEGIN")
        try:
            _lock(tables, "ACCESS SHARE")  # Against a migration or a restore.
            yield
        finally:
            cursor.connection.rollback()


@contextmanager
def sole_use(report: Report) -> Iterator[None]:
    """One transaction, begun when no job or command is at work: it would go on to write, with the
    keys of the old data, into the new."""
    deadline = time.monotonic() + PATIENCE
    # SQLite can change its tables inside a transaction only if this is done outside it.
    with connection.constraint_checks_disabled():
        while True:
            if not _is_busy():
                with transaction.atomic():
                    if _shut_others_out() and not _is_busy():
                        yield
                        return
            if time.monotonic() > deadline:
                raise UserError(
                    "Jobs or commands are still at work, so nothing was changed. "
                    "Let them end, or stop the workers, and restore again."
                )
            report(0, "Waiting for running jobs to end")
            time.sleep(0.2)


def _shut_others_out() -> bool:
    if not on_postgresql():
        return True
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            # We give way before PostgreSQL would look for a deadlock, and perhaps end a request.
            cursor.execute("SET LOCAL lock_timeout = '300ms'")
            _lock(present_tables(), "ACCESS EXCLUSIVE")
            cursor.execute("SET LOCAL lock_timeout = 0")
    except OperationalError:
        return False
    return True


def _lock(tables: list[str], mode: str) -> None:
    if tables and on_postgresql():
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(map(quote, tables))} IN {mode} MODE")


def _is_busy() -> bool:
    living = Job.objects.filter(state=Job.State.RUNNING, heartbeat__gt=timezone.now() - SILENCE)
    return (Job._meta.db_table in present_tables() and living.exists()) or _is_any_lock_held()


def _is_any_lock_held() -> bool:
    """Of `tagger_site.locks`, which an import, a fit or a write-back holds even as a command."""
    if on_postgresql():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks JOIN pg_database ON oid = database"
                " WHERE locktype = 'advisory' AND datname = current_database()"
            )
            return bool(cursor.fetchone())
    try:
        for path in settings.DATA_DIR.glob("*.lock"):
            with FileLock(path, timeout=0):
                pass
    except TimeoutError:
        return True
    return False
