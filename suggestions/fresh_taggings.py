"""A blog's taggings, kept between requests. After a decision only that post is read again."""

import threading
from collections import defaultdict
from functools import lru_cache
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from corpus.aliases import aliases_by_blog
from corpus.models import Tagging
from suggestions.engine import snapshot as engine
from suggestions.engine.vocabulary import Taggings
from suggestions.models import Decision
from suggestions.snapshots import read_taggings

_MOST_REREAD = 200


class FreshTaggings:
    """Valid for one text revision, within which taggings only come with new rows or decisions."""

    def __init__(self, blog_id: int, *, own: bool) -> None:
        taggings = Tagging.objects.live() if own else Tagging.objects.public()
        self._blog_id, self._taggings, self._own = blog_id, taggings.filter(blog=blog_id), own
        self._lock = threading.Lock()
        self._revision: int | None = None
        self._aliases: object = None
        self._newest = (0, 0)  # Tagging and decision.
        self._by_post: dict[int, list[engine.Tagging]] = defaultdict(list)
        self._all = Taggings()

    def at(self, revision: int) -> Taggings:
        with self._lock:
            if revision != self._revision:
                self._catch_up()
                self._revision = revision
            return self._all

    def _catch_up(self) -> None:
        tables = (
            Tagging.objects.filter(blog=self._blog_id),
            Decision.objects.filter(blog=self._blog_id),
        )
        # Read before the data, so that what is written meanwhile is read again next time.
        tagging, decision = (rows.values_list("pk", flat=True).last() or 0 for rows in tables)
        aliases = aliases_by_blog([self._blog_id])[self._blog_id]
        if aliases == self._aliases and (posts := self._changed_posts(tables)) is not None:
            fresh = read_taggings(self._taggings.filter(post__in=posts), own=self._own)
            for post in posts:
                self._by_post.pop(post, None)
        else:
            fresh = read_taggings(self._taggings, own=self._own)
            self._by_post.clear()
        for one in fresh:
            self._by_post[one.post].append(one)
        self._all = Taggings(chain.from_iterable(self._by_post.values()))
        self._aliases, self._newest = aliases, (tagging, decision)

    def _changed_posts(self, tables: tuple[QuerySet[Any], ...]) -> set[int] | None:
        """None if it is simpler to read everything."""
        posts = [
            post
            for rows, newest in zip(tables, self._newest, strict=True)
            for post in rows.filter(pk__gt=newest).values_list("post", flat=True)[:_MOST_REREAD]
        ]
        return None if None in posts or len(posts) >= _MOST_REREAD else set(posts)


@lru_cache(maxsize=4096)
def public_taggings(blog_id: int, _text_revision: int) -> FreshTaggings:
    return FreshTaggings(blog_id, own=False)


@lru_cache(maxsize=64)
def own_taggings(blog_id: int, _text_revision: int) -> FreshTaggings:
    return FreshTaggings(blog_id, own=True)
