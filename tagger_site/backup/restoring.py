"""Restoring a backup. One transaction rebuilds the tables as they were, fills and migrates them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

from cryptography.fernet import Fernet, MultiFernet
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection
from django.utils import timezone

from corpus.models import Blog, new_revision
from corpus.writing.connections import cipher
from suggestions.api.models import Token
from suggestions.fitting.scheduling import request_fit
from suggestions.models import ModelVersion
from tagger_site.backup import archive, rows, schema
from tagger_site.backup.saving import LEFT_OUT, origin
from tagger_site.backup.transactions import sole_use
from tagger_site.database import batches, on_postgresql, renew_statistics
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.progress import Report

_MADE_BY_MIGRATE = {"django_migrations", "django_content_type", "auth_permission"}
_BAD_ROWS = (DataError, IntegrityError, ValidationError, ValueError, TypeError, LookupError)


@dataclass(frozen=True)
class Restored:
    made_at: datetime
    folders_forgotten: int


def restore(path: Path, report: Report, *, replace: bool) -> Restored:
    with archive.opening(path) as (file, manifest):
        if not schema.are_known(manifest.migrations):
            raise archive.newer(manifest.version)
        for problem in connection.validation.check():
            raise UserError(f"{problem.msg} {problem.hint}")
        _check_may_replace(replace)  # Before any wait.
        with sole_use(report):
            _check_may_replace(replace)
            report(0, "Restoring the data")
            # No key is given out twice, so a page that is still open cannot name another's post.
            counters = [schema.counters(), manifest.counters]
            tokens = _tokens_in_force() if replace else None
            schema.rebuild(manifest.migrations)
            _fill(file, manifest)
            schema.raise_counters(*counters)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            schema.raise_counters(*counters)  # SQLite forgets them when it alters a table.
            _drop_work_in_progress()
            if tokens is not None:  # One that was revoked since the backup must not come back.
                for gone in batches(list(_tokens_in_force() - tokens)):
                    Token.objects.filter(digest__in=gone).delete()
            # Another machine's path would let a blog's owner at whatever has that path here.
            at_home = manifest.origin == origin()
            forgotten = 0 if at_home else Blog.objects.exclude(folder="").update(folder="")
    ContentType.objects.clear_cache()
    if on_postgresql():
        renew_statistics(*schema.tables_after(schema.applied_migrations()).values())
    else:
        with connection.cursor() as cursor:  # The log has grown as large as the data.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return Restored(manifest.made_at.astimezone(UTC), forgotten)


def _check_may_replace(replace: bool) -> None:
    if replace:
        return
    with connection.cursor() as cursor:
        for name in set(schema.present_tables()) - LEFT_OUT - _MADE_BY_MIGRATE:
            cursor.execute(f"SELECT 1 FROM {schema.quote(name)} LIMIT 1")
            if cursor.fetchone():
                raise UserError(
                    "This site already has accounts or blogs. To delete them all and put the "
                    "backup in their place, add --replace."
                )


def _tokens_in_force() -> set[str]:
    if Token._meta.db_table not in schema.present_tables():
        return set()
    return set(Token.objects.values_list("digest", flat=True))


def _fill(file: ZipFile, manifest: archive.Manifest) -> None:
    tables = schema.tables_after(manifest.migrations)
    expected = {name: rows.columns(tables[name]) for name in tables.keys() - LEFT_OUT}
    if not expected or any(manifest.columns.get(name) != expected[name] for name in expected):
        raise archive.damaged("its tables are not those of its version")
    with _naming("The backup"), schema.references_checked_afterwards():
        keys = MultiFernet([cipher(), Fernet(manifest.key)])
        for name in sorted(expected):
            with _naming(f"The table {name}"), connection.cursor() as cursor:
                cursor.execute(f"DELETE FROM {schema.quote(name)}")  # A migration may add rows.
                for batch in archive.read_batches(file, name):
                    rows.load(tables[name], batch, keys)


@contextmanager
def _naming(part: str) -> Iterator[None]:
    try:
        yield
    except _BAD_ROWS as error:
        cause = str(error).partition("\n")[0]
        raise UserError(f"{part} has a bad row, so nothing was changed: {cause}") from error


def _drop_work_in_progress() -> None:
    """Uploads and model files are not in a backup, and nobody expects an old write to go on."""
    unfinished = Job.objects.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])
    unfinished.filter(task=Job.Task.ERASE).update(state=Job.State.QUEUED)  # It was promised.
    unfinished.exclude(task=Job.Task.ERASE).update(
        state=Job.State.FAILED,
        message="The site was restored from a backup before this ended.",
        finished_at=timezone.now(),
    )
    ModelVersion.objects.update(state=ModelVersion.State.RETIRED, held=False)
    # Running processes keep what they have read under these.
    if Blog.objects.update(revision=new_revision(), text_revision=new_revision()):
        request_fit()
