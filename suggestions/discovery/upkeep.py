"""Keeping the index in step with the corpus.

A change notes its blogs in its own transaction, and indexes them once that is committed. A page
first finishes whatever is still noted, so even a crash in between shows nothing withdrawn.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from corpus.models import Blog, Tagging
from suggestions.discovery.models import Pending, Profile
from tagger_site.database import batches
from tagger_site.locks import lock

_PATIENCE = 5  # Seconds that a page waits for another process to finish indexing.


def note_change(blogs: Iterable[int], posts: bool, **_: Any) -> None:
    indexed = Exists(Profile.objects.filter(pk=OuterRef("pk")))
    being_indexed = Exists(Pending.objects.filter(blog_id=OuterRef("pk")))
    concerned = Blog.objects.filter(Q(listed=True) | indexed | being_indexed)
    notes = [
        Pending(blog_id=pk, thorough=posts)
        for batch in batches(list(set(blogs)))
        for pk in concerned.filter(pk__in=batch).values_list("pk", flat=True)
    ]
    if notes:
        Pending.objects.bulk_create(notes)
        transaction.on_commit(_catch_up_unless_busy, robust=True)


def note_deleted_blog(instance: Blog, **_: Any) -> None:
    note_change([instance.pk], posts=True)


def note_deleted_reader(instance: User, **_: Any) -> None:
    given = Tagging.objects.filter(user=instance, source=Tagging.Source.READER)
    note_change(given.values_list("blog", flat=True).distinct(), posts=True)


def make_current() -> None:
    """Raises TimeoutError while a very large blog is being indexed."""
    if Pending.objects.exists():
        _catch_up(_PATIENCE)


def _catch_up_unless_busy() -> None:
    with suppress(TimeoutError):  # Then the next page or change does it.
        _catch_up(0)


def _catch_up(timeout: float) -> None:
    # Imported here because every command loads this module, and few change a listed blog.
    from suggestions.discovery.indexing import index_blog

    with lock("discovery", timeout):
        for blog_id in set(Pending.objects.values_list("blog_id", flat=True)):
            notes = dict(Pending.objects.filter(blog_id=blog_id).values_list("pk", "thorough"))
            index_blog(blog_id, thorough=any(notes.values()))
            Pending.objects.filter(pk__in=notes).delete()
