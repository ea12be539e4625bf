"""The tags that each post of a blog has refused."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from corpus.aliases import Aliases
from corpus.models import Blog
from suggestions.models import Batch, Decision

Action = Decision.Action


@dataclass(frozen=True)
class Rejections:
    """Removed tags count as rejected."""

    by_post: dict[int | None, list[str]]  # Under None, those for the blog as a whole.
    recent: list[tuple[int, str]]  # (post, name), where the tag has not been accepted since.
    removed: dict[str, list[int]] = field(default_factory=dict)  # The posts, by name.


def rejections(blog: Blog, aliases: Aliases) -> Rejections:
    return _verdicts(blog.pk, blog.text_revision).rejections(aliases)


class _Verdicts:
    """The decisions in force, kept between requests. While a blog's posts stay, decisions are
    only added, so only the new ones are read."""

    def __init__(self, blog_id: int) -> None:
        self._decisions = Decision.objects.filter(blog=blog_id).order_by("pk")
        self._lock = threading.Lock()
        self._begin(Aliases())

    def _begin(self, aliases: Aliases) -> None:
        self._aliases, self._last_read, self._found = aliases, 0, Rejections({}, [])
        self._in_force: dict[tuple[int | None, str], tuple[str, str]] = {}  # The oldest first.

    def rejections(self, aliases: Aliases) -> Rejections:
        with self._lock:
            if aliases != self._aliases:
                self._begin(aliases)
            new = self._decisions.filter(pk__gt=self._last_read)
            rows = new.values_list("pk", "post", "tag__key", "name", "action", "batch__kind")
            for pk, post, key, name, action, kind in rows:
                self._last_read = pk
                if kind != Batch.Kind.BULK:
                    key, name = aliases.resolve(key, name)
                    self._in_force.pop((post, key), None)
                    self._in_force[post, key] = name, action
            if rows:
                self._found = self._gather()
            return self._found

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
