"""Accepts and removals that reached the blog and were changed back there. The blog's word stands,
but a restored backup looks the same as a change of mind, so the blogger can ask for them again."""

from django.db import transaction
from django.db.models import QuerySet

from corpus.changes import lock_blogs, touch
from corpus.importing.taggings import set_overruled
from corpus.models import Blog, Post, Tagging


def taggings(blog: Blog) -> QuerySet[Tagging]:
    """Those still to be asked about. A later decision on the tag has cleared its flag."""
    return blog.taggings.filter(overruled=True, removed=False, post__state=Post.State.LIVE)


@transaction.atomic
def write_again(blog: Blog) -> None:
    lock_blogs([blog.pk])
    if ids := list(taggings(blog).values_list("pk", flat=True)):
        set_overruled(ids, False)
        touch([blog.pk], posts=True)


@transaction.atomic
def leave(blog: Blog) -> None:
    """A deleted tag keeps its flag, by which it counts as removed."""
    lock_blogs([blog.pk])
    rows = blog.taggings.filter(overruled=True)
    rows.filter(source=Tagging.Source.ACCEPTED).update(removed=True)
    rows.filter(source=Tagging.Source.AUTHOR).update(overruled=False)
