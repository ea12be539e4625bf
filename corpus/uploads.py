"""An upload waits in the shared storage for its import job, and no longer: exports hold secrets."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, storages
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from tagger_site.errors import UserError
from tagger_site.jobs.models import Job

_FOLDER = "uploads"
_GRACE = timedelta(hours=1)  # Between saving an upload and queueing its job.


def save(upload: UploadedFile, parts: Sequence[tuple[str, int]] = ()) -> str:
    """Store an upload and return its token. With `parts`, it is those files end to end."""
    token = secrets.token_hex(16)
    # The name gives a post's date or a blog's title, so it is kept, within a file system's limit.
    name = PurePosixPath(upload.name or "upload").name.encode()[-200:].decode(errors="ignore")
    if os.name == "nt":  # A name from another system may hold what Windows forbids.
        name = re.sub(r'[\x00-\x1f<>:"\\|?*]', "_", name)
    try:
        if parts:
            with TemporaryFile(dir=settings.DATA_DIR) as packed:
                _pack(upload, parts, packed)
                storages["default"].save(f"{_FOLDER}/{token}/{name}.zip", File(packed))
        else:
            storages["default"].save(f"{_FOLDER}/{token}/{name}", upload)
    except OSError:
        discard(token)  # Its first part may be what fills the disk.
        raise
    return token


def _pack(upload: UploadedFile, parts: Sequence[tuple[str, int]], stored: IO[bytes]) -> None:
    with ZipFile(stored, "w") as archive:
        for path, size in parts:
            with archive.open(path, "w") as member:
                for start in range(0, size, 2**20):
                    member.write(upload.read(min(2**20, size - start)))


def is_upload(path: Path) -> bool:
    return path.is_relative_to(_on_this_machine().path(_FOLDER))


@contextmanager
def local_file(token: str) -> Iterator[Path]:
    """The upload itself if the storage is a folder, else a copy."""
    shared, local = storages["default"], _on_this_machine()
    if not (name := next(iter(_files(shared, token)), None)):
        raise UserError("The upload is no longer on the server. Please send it again.")
    if local is shared:
        yield Path(local.path(name))
        return
    try:
        _discard(local, token)  # What an earlier attempt left may be cut short.
        with shared.open(name) as content:
            local.save(name, content)
        yield Path(local.path(name))
    finally:
        _discard(local, token)


def discard(token: str) -> None:
    _discard(storages["default"], token)


def discard_abandoned() -> None:
    """Remove what jobs that were cancelled or given up on have left."""
    waiting = Job.objects.filter(task=Job.Task.IMPORT, finished_at=None)
    wanted = set(waiting.values_list("arguments__upload", flat=True))
    before = timezone.now() - _GRACE
    for storage in {storages["default"], _on_this_machine()}:
        for token in set(_listing(storage, _FOLDER)[0]) - wanted:
            with suppress(FileNotFoundError):  # Another machine was quicker.
                if any(storage.get_modified_time(name) < before for name in _files(storage, token)):
                    _discard(storage, token)


def _on_this_machine() -> FileSystemStorage:
    shared = storages["default"]
    return shared if isinstance(shared, FileSystemStorage) else FileSystemStorage(settings.DATA_DIR)


def _listing(storage: Storage, folder: str) -> tuple[list[str], list[str]]:
    try:
        return storage.listdir(folder)
    except FileNotFoundError:
        return [], []


def _files(storage: Storage, token: str) -> list[str]:
    folder = f"{_FOLDER}/{token}"
    return [f"{folder}/{name}" for name in _listing(storage, folder)[1]]


def _discard(storage: Storage, token: str) -> None:
    if isinstance(storage, FileSystemStorage):
        shutil.rmtree(storage.path(f"{_FOLDER}/{token}"), ignore_errors=True)
    else:
        for name in _files(storage, token):
            storage.delete(name)
