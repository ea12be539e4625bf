"""A model's files. They live in Django's storage; a machine maps them from a local copy."""

import gc
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from suggestions.engine import storage
from suggestions.engine.arrays import Array
from suggestions.engine.model import Model, empty_model
from suggestions.models import models_folder

_STORED = "models"
_ABANDONED_SECONDS = 3600
_MOST_OPEN = 64
_fetching, _opening = threading.Lock(), threading.Lock()


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Model
    revisions: Array  # (n_blogs, 2): each blog, and its revision when the model read it


UNFITTED = Fitted(empty_model(), np.zeros((0, 2), np.int64))
opened_folders: dict[Path, Fitted] = {}  # The most recently used is last.


class Unreachable(Exception):
    """The storage does not answer, which says nothing about the model."""


def save(fitted: Fitted, shard: int) -> str:
    """Returns the folder's name, which tells whose fit may remove it."""
    name = f"{shard}-{secrets.token_hex(10)}"
    with _new_folder(name) as folder:
        storage.save(fitted, folder)
        if is_copied():
            for path in folder.iterdir():
                with path.open("rb") as content:
                    default_storage.save(f"{_STORED}/{name}/{path.name}", File(content))
    return name


def shard_of(name: str) -> int | None:
    number = name.partition("-")[0]
    return int(number) if number.isdecimal() else None


def is_here(name: str) -> bool:
    return (models_folder() / name).exists()


def load(name: str) -> Fitted:
    if is_copied() and not is_here(name):
        try:
            with _fetching:
                if not is_here(name):
                    _fetch(name)
        except Exception as error:  # Each storage has errors of its own.
            raise Unreachable(error) from error
    return _open(models_folder() / name)


def remove(unwanted: Callable[[str], bool]) -> None:
    remove_local(unwanted)
    if is_copied():
        for name in filter(unwanted, _listing(_STORED)[0]):
            for file in _listing(f"{_STORED}/{name}")[1]:
                default_storage.delete(f"{_STORED}/{name}/{file}")
            default_storage.delete(f"{_STORED}/{name}")


def remove_local(unwanted: Callable[[str], bool]) -> None:
    for folder in models_folder().glob("*"):
        if unwanted(folder.name):
            # Where files that are still mapped cannot be removed, the next fit tries again.
            shutil.rmtree(folder, ignore_errors=True)


def is_being_written(name: str) -> bool:
    """A scratch folder's name has a dot. One that has lain still for long was left by a crash."""
    with suppress(FileNotFoundError):
        age = time.time() - (models_folder() / name).stat().st_mtime
        return "." in name and age < _ABANDONED_SECONDS
    return False


def is_copied() -> bool:
    """False on one machine, where the storage is the local folder itself."""
    if not isinstance(default_storage, FileSystemStorage):
        return True
    return Path(default_storage.path(_STORED)) != models_folder()


def _open(folder: Path) -> Fitted:
    with _opening:
        if not (fitted := opened_folders.pop(folder, None)):
            # A deleted model's disk space comes free only when no process maps it.
            oldest = list(opened_folders)[:-_MOST_OPEN]
            if unwanted := [one for one in opened_folders if one in oldest or not one.exists()]:
                for one in unwanted:
                    del opened_folders[one]
                gc.collect()
            fitted = storage.load(Fitted, folder)
        opened_folders[folder] = fitted
        return fitted


def _fetch(name: str) -> None:
    with _new_folder(name) as folder:
        for file in _listing(f"{_STORED}/{name}")[1]:
            with (
                default_storage.open(f"{_STORED}/{name}/{file}") as content,
                (folder / file).open("wb") as copy,
            ):
                shutil.copyfileobj(content, copy)


def _listing(folder: str) -> tuple[list[str], list[str]]:
    with suppress(FileNotFoundError):
        return default_storage.listdir(folder)
    return [], []


@contextmanager
def _new_folder(name: str) -> Iterator[Path]:
    """It appears under its name whole, or not at all."""
    models_folder().mkdir(exist_ok=True)
    with TemporaryDirectory(prefix=f"{name}.", dir=models_folder()) as scratch:
        yield (folder := Path(scratch))  # Flat, so that `remove` can clear what a crash left.
        try:
            folder.rename(models_folder() / name)
        except OSError:
            if not is_here(name):  # Else another process has fetched it meanwhile.
                raise
