"""What SQLite's files keep of deleted rows, although `secure_delete` overwrites the rows."""

from django.db import connection

from tagger_site.database import on_postgresql

_LARGEST_REWRITTEN = 500 * 2**20  # Writers wait while the file is rewritten.
_PATIENCE_MILLISECONDS = 1000  # Writers wait while the checkpoint waits for readers.


def rewrite() -> None:
    """A page that was split or merged can hold scraps of the rows that moved out of it."""
    if on_postgresql():
        return
    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
        if (pages - free) * size <= _LARGEST_REWRITTEN:
            cursor.execute("VACUUM")


def empty_write_ahead_log() -> bool:
    """It holds old copies of pages. False if a long reader is in the way."""
    if on_postgresql():
        return True
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_MILLISECONDS}")
        try:
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
    return not busy
