"""Accepts and removals that reached the blog and were changed back there. The blog's word stands,
but a restored backup looks the same as a change of mind, so the blogger can ask for them again."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from corpus.changes import lock_blogs, touch
from corpus.importing.taggings import set_overruled
from corpus.models import Blog, Post, Tagging


def taggings(blog: Blog) -> QuerySet[Tagging]:
    """But for those that the blogger has accepted or removed anew."""
    later = Tagging.objects.filter(
        post=OuterRef("post"), tag=OuterRef("tag"), pk__gt=OuterRef("pk")
    )
    rows = blog.taggings.filter(overruled=True, removed=False, post__state=Post.State.LIVE)
    return rows.exclude(Exists(later.exclude(source=Tagging.Source.READER)))


@transaction.atomic
def write_again(blog: Blog) -> None:
    lock_blogs([blog.pk])
    if ids := list(taggings(blog).values_list("pk", flat=True)):
        set_overruled(ids, False)
        touch([blog.pk], posts=True)


@transaction.atomic
def leave(blog: Blog) -> None:
    lock_blogs([blog.pk])
    blog.taggings.filter(overruled=True).update(overruled=False)
