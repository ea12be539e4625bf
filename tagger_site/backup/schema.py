"""The database's tables as its own migrations describe them, which may be an older release's."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from tagger_site.backup.rows import Table
from tagger_site.database import on_postgresql

Migration = tuple[str, str]  # Its app and its name.

quote = connection.ops.quote_name


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def are_known(migrations: Iterable[Migration]) -> bool:
    return MigrationLoader(None).graph.nodes.keys() >= set(migrations)


def tables_after(migrations: list[Migration]) -> dict[str, Table]:
    apps = MigrationLoader(None).project_state(migrations).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def present_tables() -> list[str]:
    """Those of any release, even a later one, but not what else the database may hold."""
    ours = ("django_", *{f"{app}_" for app, _ in applied_migrations()})
    return [name for name in connection.introspection.table_names() if name.startswith(ours)]


def rebuild(migrations: list[Migration]) -> None:
    """Replace every table with an empty one, as it was after these migrations."""
    with connection.cursor() as cursor:
        for name in present_tables():
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": quote(name)})
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        steps = dict.fromkeys(step for one in migrations for step in graph.forwards_plan(one))
        executor.migrate(migrations, [(graph.nodes[step], False) for step in steps])


@contextmanager
def references_checked_afterwards() -> Iterator[None]:
    """PostgreSQL would keep a note of each new row, and then check them one by one."""
    if not on_postgresql():
        yield
        connection.check_constraints()
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint"
            " WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
            [present_tables()],
        )
        references = cursor.fetchall()
        for table, name, _ in references:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {quote(name)}")
        yield
        for table, name, definition in references:
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {quote(name)} {definition}")


def counters() -> dict[str, int]:
    """The last key that each table gave out. Its row may have been deleted since."""
    if not (tables := present_tables()):
        return {}
    with connection.cursor() as cursor:
        if on_postgresql():
            cursor.execute(
                "SELECT refobjid::regclass::text, coalesce(pg_sequence_last_value(objid), 0)"
                " FROM pg_depend JOIN pg_sequence ON seqrelid = objid"
                " WHERE classid = 'pg_class'::regclass AND refobjid = ANY(%s::regclass[])",
                [tables],
            )
        else:
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        return {name: last for name, last in cursor.fetchall() if last and name in tables}


def raise_counters(*wanted: Mapping[str, int]) -> None:
    present = counters()
    with connection.cursor() as cursor:
        for name in present_tables():
            if (last := max(one.get(name, 0) for one in wanted)) <= present.get(name, 0):
                continue
            if on_postgresql():
                for sequence in connection.introspection.get_sequences(cursor, name):
                    cursor.execute("SELECT setval(%s, %s)", [quote(sequence["name"]), last])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
