"""Locks that processes share, and that a process gives up when it dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock


@contextmanager
def lock(name: str, timeout: float = -1) -> Iterator[None]:
    """Raises TimeoutError if it is still taken after `timeout` seconds; -1 waits for ever."""
    with FileLock(settings.DATA_DIR / f"{name}.lock", timeout=timeout):
        yield
