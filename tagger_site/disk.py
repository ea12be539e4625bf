"""Recognising a full disk, which each library reports in its own way."""

import errno
import logging
import re
import shutil
import sqlite3
from os import PathLike

FULL = "The disk is full. Free some space where Tagwright keeps its data and temporary files."

_LEAST_ROOM = 2**20
_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL = "53100"
_NUMPY = re.compile(r"\d+ requested and \d+ written")
_TEMPFILE = "No usable temporary directory"  # It tries to write a few bytes in each.


def has_room(folder: str | PathLike[str]) -> bool:
    return shutil.disk_usage(folder).free >= _LEAST_ROOM


def is_full(error: BaseException | None) -> bool:
    """Whether a full disk caused this error, or one that led to it. SQLite, for one, then ends
    the transaction, and Django's rollback fails with another."""
    if error is None:
        return False
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return True
        if _NUMPY.fullmatch(str(error)) or str(error.strerror).startswith(_TEMPFILE):
            return True
    return (
        getattr(error, "sqlite_errorcode", None) in _SQLITE
        or getattr(error, "sqlstate", None) == _POSTGRESQL
        or is_full(error.__cause__ or error.__context__)
    )


def shorten_log(record: logging.LogRecord) -> bool:
    """Every write fails until there is room, and tracebacks would use up what is freed."""
    if record.exc_info and is_full(error := record.exc_info[1]):
        record.msg = f"{record.getMessage()}: the disk is full ({error})"
        record.args = record.exc_info = None
    return True
