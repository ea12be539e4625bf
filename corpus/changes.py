"""Every write to a blog ends here, which is how caches and models learn of it."""

from collections.abc import Iterable

from django.db import transaction
from django.dispatch import Signal

from corpus.models import Blog, new_revision
from tagger_site.database import batches, on_postgresql

corpus_changed = Signal()  # With `blogs`, and `posts`: true unless only tags changed.


def lock_blogs(blog_ids: Iterable[int]) -> None:
    """Call first in a transaction that writes to blogs. Within a blog, rows then commit in the
    order of their keys, and since all lock in one order, none can deadlock."""
    if not on_postgresql():
        return
    for batch in batches(sorted(set(blog_ids))):
        blogs = Blog.objects.filter(pk__in=batch).order_by("pk")
        list(blogs.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic(savepoint=False)
def touch(blog_ids: Iterable[int], *, posts: bool) -> None:
    """Call inside the transaction that makes the change. `posts` may be false only for
    decisions, renames and new taggings, which caches follow without reading the blog again."""
    fields = ["revision", "text_revision"] if posts else ["revision"]
    changed = sorted(set(blog_ids))
    if len(changed) > 1:  # The update locks them too, but in no order.
        lock_blogs(changed)
    for batch in batches(changed):
        Blog.objects.filter(pk__in=batch).update(**dict.fromkeys(fields, new_revision()))
    if changed:
        corpus_changed.send(Blog, blogs=changed, posts=posts)
