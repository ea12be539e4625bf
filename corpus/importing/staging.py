"""Writing an import invisibly in short transactions, then showing it in one step."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Max

from corpus.changes import lock_blogs, touch
from corpus.importing.spool import BATCH_BYTES, BATCH_POSTS, Arrival, Shelf
from corpus.importing.taggings import TaggingChanges
from corpus.models import Blog, Body, Original, Post, Tag, Tagging
from corpus.services import tag_ids
from tagger_site.database import batches, has_outgrown_statistics, insert_rows, renew_statistics
from tagger_site.inserting import db_value

_TABLES = (Blog, Post, Body, Original, Tag, Tagging)
_POST_FIELDS = {one.attname: one for one in Post._meta.fields if not one.primary_key}
_DEFAULTS = {name: one.get_default() for name, one in _POST_FIELDS.items()}


@dataclass
class _Batch:
    blogs: set[int] = field(default_factory=set)
    posts: int = 0
    size: int = 0
    added: list[tuple[dict[str, Any], Arrival]] = field(default_factory=list)
    bodies: list[tuple[int, int, str]] = field(default_factory=list)
    originals: list[tuple[int, int | None, bytes | None]] = field(default_factory=list)
    # These two cannot be written invisibly, so they wait on disk until the last step.
    edits: dict[tuple[str, ...], list[list[Any]]] = field(default_factory=lambda: defaultdict(list))
    taggings: TaggingChanges = field(default_factory=TaggingChanges)

    def keep_content(self, post: int, fields: dict[str, Any], arrival: Arrival) -> None:
        if "digest" in fields:
            self.bodies.append((post, arrival.digest, arrival.record.text))
        if fields.get("original_digest") is not None:
            self.originals.append((post, arrival.original_digest, arrival.record.original))


class Stage:
    """Use it only while holding the turn of each blog's owner."""

    def __init__(self, shelf: Shelf, user_id: int, as_of: datetime) -> None:
        self.as_of = as_of  # The source shows the blog as it was then, or earlier.
        self.changed: set[int] = set()  # The blogs that the models must read again.
        self.blog_edits: dict[int, dict[str, Any]] = defaultdict(dict)
        self._shelf, self._user_id = shelf, user_id
        self._batch = _Batch()
        self._waiting: list[int] = []
        self._blogs: set[int] = set()
        self._waiting_tags: set[str] = set()
        self._grown = False

    @property
    def taggings(self) -> TaggingChanges:
        """For a stored post. Follow a change here with `edit`."""
        return self._batch.taggings

    def add(self, blog: int, fields: dict[str, Any], arrival: Arrival) -> None:
        self._batch.added.append((_DEFAULTS | fields | {"blog_id": blog}, arrival))
        self._count(blog, arrival.size)

    def edit(
        self, blog: int, post: int, changes: dict[str, Any], arrival: Arrival | None = None
    ) -> None:
        if changes:
            self._batch.edits[tuple(changes)].append([*_prepared(changes), post])
        if arrival:
            self._batch.keep_content(post, changes, arrival)
        self._count(blog, arrival.size if arrival else 0)

    def publish(self) -> None:
        self._write()
        if not (self._waiting or self.blog_edits):
            return
        blogs = sorted(self._blogs | self.blog_edits.keys())
        with transaction.atomic():
            lock_blogs(blogs)
            tag_ids(list(self._waiting_tags))
            for edits, taggings in map(self._shelf.get, self._waiting):
                _update_posts(edits)
                taggings.write(self._user_id, self.as_of)
            for blog, changes in self.blog_edits.items():
                Blog.objects.filter(pk=blog).update(**changes)
            last = _last_post()
            for some in batches(blogs):
                staged = Blog.objects.filter(pk__in=some).exclude(staged_after=None)
                staged.update(staged=False, staged_after=last)
            touch(self.changed, posts=True)
        if self._grown:
            renew_statistics(*_TABLES)

    def _count(self, blog: int, size: int) -> None:
        batch = self._batch
        batch.blogs.add(blog)
        batch.posts += 1
        batch.size += size
        if batch.posts == BATCH_POSTS or batch.size > BATCH_BYTES:
            self._write()

    def _write(self) -> None:
        batch, self._batch = self._batch, _Batch()
        if not batch.posts:
            return
        self._waiting.append(self._shelf.put((batch.edits, batch.taggings)))
        self._blogs |= batch.blogs
        self._waiting_tags.update(batch.taggings.added_keys())
        rows = [_prepared(fields) for fields, _ in batch.added]
        taggings = TaggingChanges()
        with transaction.atomic():
            lock_blogs(batch.blogs)
            last = _last_post()
            Blog.objects.filter(pk__in=batch.blogs, staged_after=None).update(staged_after=last)
            insert_rows(Post, list(_POST_FIELDS), rows)
            # Other imports may add posts meanwhile, but not to these blogs. Filtering by blog in
            # the query would tempt the database to read each blog whole.
            new = Post.objects.filter(pk__gt=last).order_by("pk").values_list("pk", "blog")
            keys = [post for post, blog in new if blog in batch.blogs]
            for post, (fields, arrival) in zip(keys, batch.added, strict=True):
                batch.keep_content(post, fields, arrival)
                taggings.note(fields["blog_id"], post, arrival.record)
            insert_rows(Body, ["post_id", "digest", "text"], batch.bodies)
            insert_rows(Original, ["post_id", "digest", "content"], batch.originals)
            taggings.write(self._user_id)
        if grown := list(filter(has_outgrown_statistics, _TABLES)):
            renew_statistics(*grown)
            self._grown = True


def _last_post() -> int:
    return Post.objects.aggregate(last=Max("pk"))["last"] or 0


def _prepared(fields: dict[str, Any]) -> list[Any]:
    return [db_value(_POST_FIELDS[name], value) for name, value in fields.items()]


def _update_posts(edits: dict[tuple[str, ...], list[list[Any]]]) -> None:
    # The ORM would spend fifty times as long on each, while every other writer waits.
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for names, rows in edits.items():
            values = ", ".join(f"{quote(name)} = %s" for name in names)
            cursor.executemany(
                f"UPDATE {quote(Post._meta.db_table)} SET {values} WHERE id = %s", rows
            )
