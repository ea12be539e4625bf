"""Changes to blogs and tags, other than imports."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from corpus.changes import touch
from corpus.models import Blog, Tag
from tagger_site.database import batches


@transaction.atomic
def set_private(blog: Blog, private: bool) -> None:
    Blog.objects.filter(pk=blog.pk).update(private=private)
    touch([blog.pk], posts=True)


@transaction.atomic
def delete_blogs(blogs: QuerySet[Blog]) -> None:
    touch(blogs.values_list("pk", flat=True), posts=True)
    blogs.delete()
    delete_unused_tags()


def tag_ids(keys: Sequence[str]) -> dict[str, int]:
    """Of these distinct keys, creating those that are new. Call inside a transaction."""
    ids: dict[str, int] = {}
    for batch in batches(keys):
        ids.update(Tag.objects.filter(key__in=batch).values_list("key", "pk"))
    created = Tag.objects.bulk_create(Tag(key=key) for key in keys if key not in ids)
    return ids | {tag.key: tag.pk for tag in created}


def delete_unused_tags() -> None:
    """A tag's name can be a secret, so it goes when nothing refers to it any more."""
    unused = Tag.objects.filter(banned=False, merged_into=None)
    for relation in Tag._meta.related_objects:
        rows = relation.related_model._default_manager  # type: ignore[union-attr]
        unused = unused.filter(~Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    unused.delete()
