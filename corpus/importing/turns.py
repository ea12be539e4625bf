"""One import at a time for each owner's blogs. So whatever is staged in them while that owner's
lock is free was left by a crash."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from corpus.changes import lock_blogs
from corpus.models import Blog, Body, Original, Post
from corpus.services import delete_unused_tags
from tagger_site.database import OUTAGES, batches
from tagger_site.locks import lock


@contextmanager
def turn_to_import(owner_id: int, timeout: float = -1) -> Iterator[None]:
    with lock(f"import-{owner_id}", timeout):
        _sweep(owner_id)
        try:
            yield
        except OUTAGES:
            raise  # The lock may have gone with the connection, and another import have begun.
        except BaseException:
            _sweep(owner_id)
            raise
        with suppress(*OUTAGES):  # The import has succeeded, and a later sweep will do.
            _sweep(owner_id)


class Turns(ExitStack):
    """Those that one import holds. An operator's may come upon the blogs of several owners."""

    def __init__(self) -> None:
        super().__init__()
        self._owners: set[int] = set()

    def allow_several(self) -> None:
        """Call first. Two imports that each took several turns could wait for each other."""
        self.enter_context(lock("import-for-anyone"))

    def take(self, owner_id: int) -> bool:
        """False if it is held already."""
        if new := owner_id not in self._owners:
            self.enter_context(turn_to_import(owner_id))
            self._owners.add(owner_id)
        return new


def sweep_abandoned() -> None:
    """For owners who never import again."""
    for owner_id in set(_unswept().values_list("owner", flat=True)):
        with suppress(TimeoutError), lock(f"import-{owner_id}", timeout=0):
            _sweep(owner_id)


def _unswept() -> QuerySet[Blog]:
    return Blog.objects.exclude(staged_after=None)


def _sweep(owner_id: int) -> None:
    """Remove what was staged and never shown, and the texts and files that were replaced."""
    unswept = _unswept().filter(owner=owner_id)
    blogs = list(unswept.values_list("pk", flat=True))
    abandoned = 0
    for some in batches(blogs):
        abandoned += _delete(Post.objects.filter(blog__in=some).staged())
        for model, digest in ((Body, "digest"), (Original, "original_digest")):
            present = Post.objects.filter(pk=OuterRef("post"), **{digest: OuterRef("digest")})
            _delete(model.objects.filter(~Exists(present), post__blog__in=some))
    if blogs:
        with transaction.atomic():
            lock_blogs(blogs)
            abandoned += unswept.filter(staged=True).delete()[0]
            unswept.update(staged_after=None)
            if abandoned:
                delete_unused_tags()


def _delete(rows: QuerySet[Any]) -> int:
    ids = list(rows.values_list("pk", flat=True))
    for batch in batches(ids, 200):
        rows.model.objects.filter(pk__in=batch).only("pk").delete()
    return len(ids)
