"""Locks that processes share, and that a process gives up when it dies: advisory locks on
PostgreSQL, which hold across machines, and files beside an SQLite database."""

import math
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from hashlib import blake2b

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from filelock import FileLock

from tagger_site.database import OUTAGES, on_postgresql

_LOCK_NOT_AVAILABLE = "55P03"
_WRITER = threading.Lock()


def lock(name: str, timeout: float = -1) -> AbstractContextManager[object]:
    """Raises TimeoutError if it is still taken after `timeout` seconds; -1 waits for ever."""
    if on_postgresql():
        return _advisory_lock(name, timeout)
    return FileLock(settings.DATA_DIR / f"{name}.lock", timeout=timeout)


@contextmanager
def orderly_transaction() -> Iterator[None]:
    """For writes that many threads make at once. SQLite's waiters sleep and try again in no order,
    so an unlucky one can wait until it times out. Here they wake in turn."""
    with nullcontext() if on_postgresql() else _WRITER, transaction.atomic():
        yield


def lock_until_commit(name: str, *, shared: bool = False) -> None:
    """Call inside a transaction. On SQLite, that already excludes every other."""
    if on_postgresql():
        function = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_number(name)])


@contextmanager
def _advisory_lock(name: str, timeout: float) -> Iterator[None]:
    # On a connection of its own, so that the holder may close, or fail in, the usual one.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own:
        milliseconds = 0 if timeout < 0 else max(1, math.ceil(1000 * timeout))  # 0 is no limit.
        with own.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, false)", [str(milliseconds)])
            try:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_number(name)])
            except OperationalError as error:
                if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
                    raise TimeoutError(name) from None
                raise
        try:
            yield
        finally:
            # Closing frees it too, but only a moment after this call has returned.
            with suppress(*OUTAGES), own.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock_all()")


def _number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)
