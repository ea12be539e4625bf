"""What an import will change in one blog."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from corpus.importers.records import Source
from corpus.importing.matching import match, new_uid, without_repeats
from corpus.importing.spool import Entry
from corpus.importing.taggings import TaggingChanges, stored_taggings
from corpus.models import Blog, Post
from tagger_site.database import batches


@dataclass
class Plan:
    blog: Blog
    make_private: bool
    added: list[tuple[Entry, Post]] = field(default_factory=list)  # Posts not saved yet.
    updated: list[tuple[Entry, Post, dict[str, Any]]] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    unchanged: int = 0
    taggings: TaggingChanges = field(default_factory=TaggingChanges)  # Of the updated posts.

    @property
    def changes_anything(self) -> bool:
        return bool(self.added or self.updated or self.hidden or self.make_private)


def plan_import(blog: Blog, entries: Sequence[Entry], source: Source, private: bool) -> Plan:
    private = private or any(entry.record.private for entry in entries)
    plan = Plan(blog, make_private=private and not blog.private)
    entries = without_repeats(entries, source.format)
    posts = [] if blog.staged else list(blog.posts.order_by("pk"))
    absent = match(entries, posts, source.format)
    taken = {post.uid for post in posts} | {entry.record.id for entry in entries}

    for batch in batches(entries):
        stored = stored_taggings([entry.post.pk for entry in batch if entry.post])
        for entry in batch:
            post, fields = entry.post, _fields(entry)
            if entry.record.trashed:
                plan.hidden += [post.pk] if post and post.state == Post.State.LIVE else []
            elif not post:
                fields |= {"uid": new_uid(entry, taken), "state": Post.State.STAGED}
                plan.added.append((entry, Post(blog=blog, format=source.format, **fields)))
            else:
                changes = {name: new for name, new in fields.items() if getattr(post, name) != new}
                if plan.taggings.note(entry, post, stored[post.pk]) or changes:
                    plan.updated.append((entry, post, changes))
                else:
                    plan.unchanged += 1

    if source.complete:
        plan.hidden += _deleted(posts, absent, source)
    return plan


def _fields(entry: Entry) -> dict[str, Any]:
    """The post's fields, but for those on which the source is silent."""
    record = entry.record
    fields = {
        "uid": record.id or None,
        "title": record.title,
        "url": record.url or None,
        "path": record.path or None,
        "date": record.date,
        "categories": None if record.categories is None else list(record.categories),
        "draft": record.draft,
        "restricted": record.restricted,
        "digest": entry.digest,
        "state": Post.State.LIVE,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _deleted(posts: Sequence[Post], absent: Sequence[Post], source: Source) -> list[int]:
    unreadable = {skipped.path for skipped in source.skipped}

    def expected(some: Sequence[Post]) -> list[int]:
        return [
            post.pk
            for post in some
            if (post.state, post.format) == (Post.State.LIVE, source.format)
            and post.path not in unreadable
        ]

    # One part of a split export, or one year's folder, looks complete too. What lacks most of
    # the blog is taken for such a part.
    missing = expected(absent)
    return missing if 2 * len(missing) <= len(expected(posts)) else []
