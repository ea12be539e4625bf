"""Changes to blogs and tags, other than imports."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from corpus.changes import touch
from corpus.models import Blog, Post, Tag
from corpus.names import clean_name
from tagger_site.database import batches
from tagger_site.errors import UserError
from tagger_site.locks import lock_until_commit

MAX_TITLE_LENGTH = 240
_TAGS = "tags"


@transaction.atomic
def set_private(blog: Blog, private: bool) -> None:
    Blog.objects.filter(pk=blog.pk).update(private=private)
    touch([blog.pk], posts=True)


@transaction.atomic
def retitle(blog: Blog, title: str) -> None:
    """Its name stays, so that commands and imports still find it."""
    if not (title := clean_name(title)) or len(title) > MAX_TITLE_LENGTH:
        raise UserError(f"Give the blog a title of at most {MAX_TITLE_LENGTH} characters.")
    if title == blog.title:
        return
    others = Blog.objects.filter(owner=blog.owner_id, reference=False).exclude(pk=blog.pk)
    if other := others.filter(Q(title=title) | Q(name=title)).first():
        raise UserError(f"Imports know your blog “{other.title}” by that title. Choose another.")
    Blog.objects.filter(pk=blog.pk).update(title=title)
    touch([blog.pk], posts=False)


@transaction.atomic
def delete_blogs(blogs: QuerySet[Blog]) -> None:
    tags = tags_used_by(blogs, "blog")
    touch(blogs.values_list("pk", flat=True), posts=True)
    blogs.delete()
    delete_unused_tags(tags)


@transaction.atomic
def delete_posts(posts: QuerySet[Post]) -> None:
    tags = tags_used_by(posts, "post")
    touch(posts.values_list("blog", flat=True), posts=True)
    posts.delete()
    delete_unused_tags(tags)


def tag_ids(keys: Sequence[str]) -> dict[str, int]:
    """Of these distinct keys, creating those that are new. Call inside a transaction, after
    locking the blogs, and for all its keys at once."""
    if not keys:
        return {}
    lock_until_commit(_TAGS, shared=True)  # So that none is deleted before it is used.
    ids = _stored_tags(keys)
    # In order, so that two transactions that bring the same new tags cannot deadlock.
    new = sorted(key for key in keys if key not in ids)
    Tag.objects.bulk_create((Tag(key=key) for key in new), ignore_conflicts=True)
    return ids | _stored_tags(new)


def _stored_tags(keys: Sequence[str]) -> dict[str, int]:
    found = (Tag.objects.filter(key__in=batch).values_list("key", "pk") for batch in batches(keys))
    return dict(chain.from_iterable(found))


def tags_used_by(rows: QuerySet[Any], field: str) -> list[int]:
    """The tags named by anything whose `field` points to one of these rows."""
    ids: set[int] = set()
    for referring, tag_field in _references():
        if hasattr(referring.model, f"{field}_id"):
            theirs = referring.filter(**{f"{field}__in": rows.values("pk")})
            ids.update(theirs.order_by().values_list(tag_field, flat=True).distinct())
    return list(ids)


@transaction.atomic
def delete_unused_tags(among: Sequence[int] | None = None) -> None:
    """A tag's name can be a secret, so it goes when nothing refers to it any more. Without
    `among`, every tag of the corpus is looked at."""
    unused = Tag.objects.filter(banned=False, merged_into=None)
    for referring, tag_field in _references():
        unused = unused.filter(~Exists(referring.filter(**{tag_field: OuterRef("pk")})))
    # The search may be long, so it is made before other writers are shut out, and checked after.
    searches = [unused] if among is None else [unused.filter(pk__in=b) for b in batches(among)]
    if found := [pk for search in searches for pk in search.values_list("pk", flat=True)]:
        lock_until_commit(_TAGS)
        for batch in batches(found):
            unused.filter(pk__in=batch).delete()


def _references() -> Iterator[tuple[QuerySet[Any], str]]:
    """Each table that refers to tags, in any app, with the field by which it does."""
    for relation in Tag._meta.related_objects:
        yield relation.related_model._default_manager.all(), relation.field.name  # type: ignore[union-attr]
