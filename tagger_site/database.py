"""Helpers for work on many rows, on SQLite and PostgreSQL alike."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection, models

_Item = TypeVar("_Item")

OUTAGES = (OperationalError, InterfaceError)  # A restart, a deadlock or a full disk: it may pass.


def on_postgresql() -> bool:
    return connection.vendor == "postgresql"


def batches(items: Sequence[_Item], size: int = 500) -> Iterator[Sequence[_Item]]:
    """Slices small enough for an `IN` clause, and for a transaction that nobody waits on."""
    return (items[start : start + size] for start in range(0, len(items), size))


def with_pauses(parts: Iterable[_Item]) -> Iterator[_Item]:
    """For a long run of transactions, one for each part. SQLite's waiting writers only try now
    and then, and would never find the database free."""
    took = 0.0
    for part in parts:
        if not (on_postgresql() or connection.in_atomic_block):
            time.sleep(took / 2)
        start = time.monotonic()
        yield part
        took = time.monotonic() - start


def insert_rows(
    model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Like `bulk_create` for values that need no conversion, and about eight times as fast.
    Keys are given out in the order of the rows."""
    if not (rows := list(rows)):
        return
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, fields))})"
    with connection.cursor() as cursor:
        if on_postgresql():
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)


def has_outgrown_statistics(model: type[models.Model]) -> bool:
    """PostgreSQL plans for the table that it last measured, and would scan a once small one."""
    if not on_postgresql():
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_relation_size(oid) / current_setting('block_size')::int > 2 * relpages + 8"
            " FROM pg_class WHERE oid = %s::regclass",
            [model._meta.db_table],
        )
        return cursor.fetchone()[0]


def renew_statistics(*tables: type[models.Model]) -> None:
    names = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in tables)
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {names}")
