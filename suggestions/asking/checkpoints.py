"""Following a blog's taggings without reading them all again."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from corpus.models import Tagging
from suggestions.models import Decision

_MOST_REREAD = 200


class Checkpoint(NamedTuple):
    """While a blog's posts and renames stay, its taggings change only with a new row of these."""

    tagging: int
    decision: int

    @classmethod
    def of(cls, blog_id: int) -> "Checkpoint":
        """Take it before reading the data, so that what is written meanwhile is read next time."""
        return cls(*(rows.values_list("pk", flat=True).last() or 0 for rows in _logs(blog_id)))

    def changed_posts(self, blog_id: int, *also: QuerySet[Tagging]) -> set[int] | None:
        """With the posts of `also`. None if it is simpler to read the whole blog."""
        since = [rows.filter(pk__gt=last) for rows, last in zip(_logs(blog_id), self, strict=True)]
        posts = [
            post
            for rows in (*since, *also)
            for post in rows.values_list("post", flat=True)[:_MOST_REREAD]
        ]
        return None if None in posts or len(posts) >= _MOST_REREAD else set(posts)


def _logs(blog_id: int) -> tuple[QuerySet[Any], ...]:
    return Tagging.objects.filter(blog=blog_id), Decision.objects.filter(blog=blog_id)
