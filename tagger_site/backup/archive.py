"""The backup file: a zip archive of a manifest and a JSON Lines member for each table."""

import io
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from tagger_site.errors import UserError
from tagger_site.zips import new_member

FORMAT = 1
MANIFEST = "tagwright-backup.json"
_BATCH_CHARACTERS = 2**21
# What zipfile, json and pydantic raise for bytes that are not what they should be.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


class _Header(BaseModel):
    """What every format, past or future, has."""

    format: int
    version: str


class Manifest(_Header):
    made_at: AwareDatetime
    origin: str  # Tells whether the folders that it names are this machine's.
    key: str  # Seals the blogs' passwords in this file, and nothing else.
    migrations: list[tuple[str, str]]
    columns: dict[str, list[str]]  # Of each table.
    counters: dict[str, int]  # The last key that each table gave out.


def newer(version: str) -> UserError:
    return UserError(
        f"This backup is from a newer Tagwright ({version}). Upgrade, then restore it."
    )


def damaged(cause: object) -> UserError:
    return UserError(f"This backup is cut short or damaged ({cause}). Nothing was changed.")


@contextmanager
def creating(path: Path, manifest: Manifest) -> Iterator[ZipFile]:
    """The file is its user's alone, and appears whole or not at all."""
    try:
        _check_is_free(path)
        descriptor, name = tempfile.mkstemp(".partial", ".tagwright-", path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
                    yield archive
                file.flush()
                os.fsync(descriptor)
            _check_is_free(path)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _check_is_free(path: Path) -> None:
    # Else `backup`, typed for `restore`, would destroy the only copy.
    if os.path.lexists(path):
        raise UserError(f"{path} is already there. Give the name of a new file.")


def write_lines(archive: ZipFile, table: str, lines: Iterable[str]) -> None:
    member = new_member(archive, f"{table}.jsonl")
    with io.TextIOWrapper(member, "ascii", newline="") as text:
        text.writelines(f"{line}\n" for line in lines)


@contextmanager
def opening(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Reads the file through first, so that a bad one never holds the site up."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(path.open("rb"))
            named_first = MANIFEST.encode() in file.read(100)  # Even if its end is gone.
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from error
        if not named_first:
            raise UserError(f"{path} is not a file that the backup command made.")
        try:
            archive = stack.enter_context(ZipFile(file))
            header = _Header.model_validate_json(archive.read(MANIFEST))
            if header.format > FORMAT:
                raise newer(header.version)
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            members = {MANIFEST, *(f"{table}.jsonl" for table in manifest.columns)}
            if members != set(archive.namelist()) or archive.testzip():
                raise BadZipFile
        except _DAMAGE as error:
            raise damaged(path) from error
        yield archive, manifest


def read_batches(archive: ZipFile, table: str) -> Iterator[list[list[Any]]]:
    with io.TextIOWrapper(archive.open(f"{table}.jsonl"), "utf-8-sig") as text:
        while lines := text.readlines(_BATCH_CHARACTERS):
            yield json.loads(f"[{','.join(filter(str.strip, lines))}]")
