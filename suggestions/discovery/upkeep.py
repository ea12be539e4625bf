"""Keeping the index in step with the corpus.

A change only notes its blogs, in its own transaction, and a worker indexes them. No page is
served while a blog is noted, so nothing withdrawn is ever shown.
"""

import time
from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q

from corpus.models import Blog, Tagging
from suggestions.discovery.models import Pending, Profile
from tagger_site.database import batches
from tagger_site.locks import lock


def note_change(blogs: Iterable[int], posts: bool, **_: Any) -> None:
    indexed = Exists(Profile.objects.filter(pk=OuterRef("pk")))
    being_indexed = Exists(Pending.objects.filter(blog_id=OuterRef("pk")))
    concerned = Blog.objects.filter(Q(listed=True) | indexed | being_indexed)
    Pending.objects.bulk_create(
        Pending(blog_id=pk, thorough=posts)
        for batch in batches(list(set(blogs)))
        for pk in concerned.filter(pk__in=batch).values_list("pk", flat=True)
    )


def note_deleted_blog(instance: Blog, **_: Any) -> None:
    note_change([instance.pk], posts=True)


def note_deleted_reader(instance: User, **_: Any) -> None:
    given = Tagging.objects.filter(user=instance, source=Tagging.Source.READER)
    note_change(given.values_list("blog", flat=True).distinct(), posts=True)


def catch_up(patience: float = -1) -> None:
    """Index the noted blogs. Raises TimeoutError after `patience` seconds; -1 waits for ever."""
    if not Pending.objects.exists():
        return
    # Imported here because every command loads this module, and few index a blog.
    from suggestions.discovery.indexing import index_blog

    start = time.monotonic()
    with lock("discovery", patience):
        for blog_id in set(Pending.objects.values_list("blog_id", flat=True)):
            if 0 <= patience < time.monotonic() - start:
                raise TimeoutError
            notes = dict(Pending.objects.filter(blog_id=blog_id).values_list("pk", "thorough"))
            index_blog(blog_id, thorough=any(notes.values()))
            Pending.objects.filter(pk__in=notes).delete()
