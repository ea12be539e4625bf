"""A blog's posts with their tags as they now stand, as JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from corpus.aliases import aliases_of
from corpus.models import Blog, Post
from corpus.reading import NEWEST_FIRST
from suggestions.deciding.standings import Standing, Standings, given_tags
from tagger_site.database import batches

_SHOWN = ("uid", "title", "url", "path", "date", "draft", "restricted")


@dataclass(frozen=True)
class Tagged:
    post: Post
    standings: Sequence[Standing]

    @property
    def tags(self) -> list[str]:
        """The author's in their order, then the accepted ones."""
        return [one.name for one in self.standings if one.present]

    @property
    def accepted(self) -> list[str]:
        return [one.name for one in self.standings if one.verdict == "accepted"]

    @property
    def removed(self) -> list[str]:
        return [one.name for one in self.standings if one.struck_off]

    def facts(self) -> dict[str, Any]:
        return {
            "id": self.post.uid,
            "title": self.post.title,
            "url": self.post.url,
            "path": self.post.path,
            "date": self.post.date and self.post.date.isoformat(),
            "draft": self.post.draft,
            "restricted": self.post.restricted,
            "tags": self.tags,
            "accepted": self.accepted,
            "removed": self.removed,
        }


def with_tags(posts: Sequence[Post], found: Standings) -> list[Tagged]:
    return [Tagged(post, list(found[post.pk].values())) for post in posts]


def tagged_batches(blog: Blog) -> Iterator[list[Tagged]]:
    """Newest first. No cursor stays open while a slow client reads."""
    ids = list(blog.posts.live().order_by(NEWEST_FIRST, "-pk").values_list("pk", flat=True))
    aliases = aliases_of(blog)
    for batch in batches(ids):
        posts = Post.objects.only(*_SHOWN).in_bulk(batch)
        yield with_tags(
            [posts[pk] for pk in batch if pk in posts], given_tags(blog, batch, aliases)
        )


def json_file(blog: Blog) -> Iterator[str]:
    head = {"blog": blog.name, "title": blog.title, "url": blog.url, "private": blog.private}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "posts": ['
    separator = "\n"
    for batch in filter(None, tagged_batches(blog)):
        yield separator + ",\n".join(json.dumps(one.facts(), ensure_ascii=False) for one in batch)
        separator = ",\n"
    yield "\n]}\n"
