"""The tags that each post of a blog has refused."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from heapq import merge
from operator import itemgetter

from django.db.models import Value

from corpus.aliases import Aliases
from corpus.models import Blog, Tagging
from suggestions.models import Batch, Decision

Action = Decision.Action


@dataclass(frozen=True)
class Rejections:
    """Removed tags count as rejected. So do accepted ones that were deleted in the blog."""

    by_post: dict[int | None, list[str]]  # Under None, those for the blog as a whole.
    recent: list[tuple[int, str]]  # (post, name), where the tag has not been accepted since.
    removed: dict[str, list[int]] = field(default_factory=dict)  # The posts, by name.


def rejections(blog: Blog, aliases: Aliases) -> Rejections:
    return _verdicts(blog.pk, blog.text_revision).rejections(aliases)


class _Verdicts:
    """The decisions in force, kept between requests. While a blog's posts stay, decisions are
    only added and no deletion in the blog comes to light, so only new decisions are read."""

    def __init__(self, blog_id: int) -> None:
        self._decisions = Decision.objects.filter(blog=blog_id).order_by("pk")
        deleted = Tagging.objects.filter(blog=blog_id, overruled=True, source="accepted")
        self._deletions = deleted.order_by("withdrawn_at").values_list(
            "withdrawn_at", "post", "tag__key", "name", Value(Action.REMOVED.value)
        )
        self._lock = threading.Lock()
        self._aliases: Aliases | None = None

    def _begin(self, aliases: Aliases) -> None:
        self._aliases, self._last_read, self._found = aliases, 0, Rejections({}, [])
        self._had_deletions: set[int | None] = set()  # Posts.
        self._in_force: dict[tuple[int | None, str], tuple[str, str]] = {}  # The oldest first.

    def rejections(self, aliases: Aliases) -> Rejections:
        with self._lock:
            deletions = []
            if aliases != self._aliases:
                deletions = list(self._deletions.all())
                self._begin(aliases)
                self._had_deletions.update(post for _, post, *_ in deletions)
            events = list(merge(self._new_decisions(), deletions, key=itemgetter(0)))
            for _, post, key, name, action in events:
                key, name = aliases.resolve(key, name)
                if action == Action.UNDONE and self._is_deleted(post, key, aliases):
                    action = Action.REMOVED  # What was undone was decided under another name.
                self._in_force.pop((post, key), None)
                self._in_force[post, key] = name, action
            if events:
                self._found = self._gather()
            return self._found

    def _is_deleted(self, post: int | None, key: str, aliases: Aliases) -> bool:
        if post not in self._had_deletions:
            return False
        return self._deletions.filter(post=post, tag__key__in=aliases.keys_of(key)).exists()

    def _new_decisions(self) -> Iterator[tuple[datetime, int | None, str, str, str]]:
        new = self._decisions.filter(pk__gt=self._last_read)
        for pk, kind, time, post, key, name, action in new.values_list(
            "pk", "batch__kind", "created_at", "post", "tag__key", "name", "action"
        ):
            self._last_read = pk
            if kind != Batch.Kind.BULK:
                yield time, post, key, name, action

    def _gather(self) -> Rejections:
        by_post, removed = defaultdict(list), defaultdict(list)
        recent, accepted_later = [], set()
        for (post, key), (name, action) in reversed(self._in_force.items()):
            if action == Action.ACCEPTED:
                accepted_later.add(key)
            elif action != Action.UNDONE:
                by_post[post].append(name)
                if post and key not in accepted_later:
                    recent.append((post, name))
                if post and action == Action.REMOVED:
                    removed[name].append(post)
        return Rejections(dict(by_post), recent, dict(removed))


@lru_cache(maxsize=64)
def _verdicts(blog_id: int, _text_revision: int) -> _Verdicts:
    return _Verdicts(blog_id)
