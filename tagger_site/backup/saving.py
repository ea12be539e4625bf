"""Making a backup."""

import socket
from pathlib import Path

from cryptography.fernet import Fernet, MultiFernet
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import salted_hmac

from corpus.writing.connections import cipher
from tagger_site import __version__
from tagger_site.backup import archive, rows, schema
from tagger_site.backup.transactions import snapshot
from tagger_site.errors import UserError
from tagger_site.jobs.models import Worker
from tagger_site.progress import Report

# True only of one running site. An old session would also sign in whoever has since signed out.
LEFT_OUT = {Session._meta.db_table, Worker._meta.db_table}


def origin() -> str:
    """This site on this machine."""
    place = f"{socket.gethostname()} {settings.DATA_DIR.as_uri()}"
    return salted_hmac("tagwright.backup", place, algorithm="sha256").hexdigest()


def back_up(path: Path, report: Report) -> None:
    key = Fernet.generate_key()
    keys = MultiFernet([Fernet(key), cipher()])
    with snapshot():
        if not (migrations := schema.applied_migrations()):
            raise UserError(
                "There is no data to back up. Check TAGWRIGHT_DATA_DIR or DATABASE_URL."
            )
        if not schema.are_known(migrations):
            raise UserError("A newer Tagwright has used this database. Back it up with that one.")
        tables = {
            name: table
            for name, table in schema.tables_after(migrations).items()
            if name not in LEFT_OUT
        }
        manifest = archive.Manifest(
            format=archive.FORMAT,
            version=__version__,
            made_at=timezone.now(),
            origin=origin(),
            key=key.decode(),
            migrations=migrations,
            columns={name: rows.columns(table) for name, table in tables.items()},
            counters=schema.counters(),
        )
        with archive.creating(path, manifest) as file:
            report(0, "Saving the data")
            for name, table in tables.items():
                archive.write_lines(file, name, rows.dump(table, keys))
