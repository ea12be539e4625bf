"""Plain words for what goes wrong with a machine, as opposed to a user's input or our code."""

import sqlite3
from concurrent.futures import BrokenExecutor

from django.db import DatabaseError

from tagger_site import disk
from tagger_site.database import OUTAGES


def may_pass(error: BaseException) -> bool:
    """Whether it is worth trying again in a moment. That would only fill a disk once more."""
    return isinstance(error, OUTAGES) and not disk.is_full(error)


def cause_of(error: BaseException) -> str | None:
    if disk.is_full(error):
        return disk.FULL
    if isinstance(error, MemoryError):
        return "The machine ran out of memory."
    if isinstance(error, BrokenExecutor):
        return "One of the processes was killed. The machine may lack memory."
    if type(error) is DatabaseError and type(error.__cause__) is sqlite3.DatabaseError:
        return f"The database is broken ({error}). Move the data folder aside and restore a backup."
    return None
