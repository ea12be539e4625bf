"""A blog's taggings, kept between requests. After a decision only that post is read again."""

import threading
from collections import defaultdict
from functools import lru_cache
from itertools import chain

from corpus.aliases import aliases_by_blog
from corpus.models import Tagging
from suggestions.asking.checkpoints import Checkpoint
from suggestions.asking.snapshots import read_taggings
from suggestions.engine import snapshot as engine
from suggestions.engine.vocabulary import Taggings


class FreshTaggings:
    """Valid for one text revision, within which taggings only come with new rows or decisions."""

    def __init__(self, blog_id: int, *, own: bool) -> None:
        taggings = Tagging.objects.live() if own else Tagging.objects.public()
        self._blog_id, self._taggings, self._own = blog_id, taggings.filter(blog=blog_id), own
        self._lock = threading.Lock()
        self._revision: int | None = None
        self._aliases: object = None
        self._checkpoint = Checkpoint(0, 0)
        self._by_post: dict[int, list[engine.Tagging]] = defaultdict(list)
        self._all = Taggings()

    def at(self, revision: int) -> Taggings:
        with self._lock:
            if revision != self._revision:
                self._catch_up()
                self._revision = revision
            return self._all

    def _catch_up(self) -> None:
        checkpoint = Checkpoint.of(self._blog_id)
        aliases = aliases_by_blog([self._blog_id])[self._blog_id]
        posts = self._checkpoint.changed_posts(self._blog_id) if aliases == self._aliases else None
        if posts is not None:
            fresh = read_taggings(self._taggings.filter(post__in=posts), own=self._own)
            for post in posts:
                self._by_post.pop(post, None)
        else:
            fresh = read_taggings(self._taggings, own=self._own)
            self._by_post.clear()
        for one in fresh:
            self._by_post[one.post].append(one)
        self._all = Taggings(chain.from_iterable(self._by_post.values()))
        self._aliases, self._checkpoint = aliases, checkpoint


@lru_cache(maxsize=4096)
def public_taggings(blog_id: int, _text_revision: int) -> FreshTaggings:
    return FreshTaggings(blog_id, own=False)


@lru_cache(maxsize=64)
def own_taggings(blog_id: int, _text_revision: int) -> FreshTaggings:
    return FreshTaggings(blog_id, own=True)
