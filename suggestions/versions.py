"""Model versions on disk: publishing one, opening the current one, removing old ones."""

import logging
import secrets
import shutil
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from corpus.models import Blog
from suggestions.engine import storage
from suggestions.engine.arrays import Array
from suggestions.engine.model import Model, empty_model
from suggestions.models import ModelVersion, models_folder
from suggestions.scheduling import request_fit

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Model
    revisions: Array  # (n_blogs, 2): each blog, and its revision when the model read it


@lru_cache(maxsize=16)
def _open(folder: Path) -> Fitted:
    return storage.load(Fitted, folder)


UNFITTED = Fitted(empty_model(), np.zeros((0, 2), np.int64))


def current_versions() -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(state=ModelVersion.State.CURRENT)


def current(blog_id: int | None = None) -> tuple[ModelVersion | None, Fitted]:
    """The shared model, or a blog's own. One that cannot be read is refitted, not served."""
    version = current_versions().filter(blog=blog_id).first()
    if not version:
        return None, UNFITTED
    try:
        return version, _open(version.folder)
    except storage.UnreadableModel as error:
        if not current_versions().filter(pk=version.pk).update(state="unreadable"):
            return current(blog_id)  # A newer one replaced it while we were opening it.
        logger.warning("%s cannot be read and will be refitted: %s", version, error)
        request_fit()
        return None, UNFITTED


def publish(fitted: Fitted, blog_id: int | None, fingerprint: str, seconds: float) -> None:
    version = ModelVersion(
        blog_id=blog_id,
        folder_name=secrets.token_hex(16),
        fingerprint=fingerprint,
        posts=len(fitted.model.posts),
        tags=len(fitted.model.vocabulary),
        seconds=round(seconds, 2),
    )
    storage.save(fitted, version.folder)
    with transaction.atomic():
        if blog_id is None or Blog.objects.filter(pk=blog_id).exists():
            current_versions().filter(blog=blog_id).update(state=ModelVersion.State.RETIRED)
            version.save()


def remove_old_files() -> None:
    """They may hold words of deleted posts. Call only while no fit is being written."""
    kept = set(current_versions().values_list("folder_name", flat=True))
    for folder in models_folder().glob("*"):
        if folder.name not in kept:
            # Where files that are still mapped cannot be removed, the next fit tries again.
            shutil.rmtree(folder, ignore_errors=True)
