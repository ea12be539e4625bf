"""A blog's posts with their tags as they now stand, as JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from corpus.aliases import aliases_of
from corpus.models import Blog, Post
from corpus.reading import NEWEST_FIRST
from suggestions.deciding.standings import Standing, Standings, given_tags
from tagger_site.database import batches


class Row(NamedTuple):
    """What a download needs of a `Post`, and much quicker to make."""

    pk: int
    uid: str
    title: str
    url: str
    path: str
    date: datetime | None
    draft: bool
    restricted: bool


@dataclass(frozen=True)
class Tagged:
    post: Post | Row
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


def with_tags(posts: Sequence[Post | Row], found: Standings) -> list[Tagged]:
    return [Tagged(post, list(found[post.pk].values())) for post in posts]


def tagged_batches(blog: Blog) -> Iterator[list[Tagged]]:
    """Newest first. No cursor stays open while a slow client reads."""
    posts = blog.posts.live().order_by(NEWEST_FIRST, "-pk").values_list(*Row._fields)
    aliases = aliases_of(blog)
    for batch in batches(list(map(Row._make, posts))):
        yield with_tags(batch, given_tags(blog, [post.pk for post in batch], aliases))


def json_file(blog: Blog) -> Iterator[str]:
    head = {"blog": blog.name, "title": blog.title, "url": blog.url, "private": blog.private}
    yield json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "posts": ['
    separator = "\n"
    for batch in filter(None, tagged_batches(blog)):
        yield separator + ",\n".join(json.dumps(one.facts(), ensure_ascii=False) for one in batch)
        separator = ",\n"
    yield "\n]}\n"
