"""What a page or feed shows of each post and blog. Both are read from the live corpus."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F
from django.db.models.functions import Left
from django.urls import reverse
from django.utils.text import Truncator

from corpus.importers.values import web_address
from corpus.models import Body
from suggestions.discovery.models import Entry, Profile, Tagged, Topic, Use
from suggestions.discovery.visibility import listed_blogs, listed_posts

_EXCERPT_LENGTH = 200
_TITLE_LENGTH = 160
_STAND_IN = 50  # Characters of its text by which a post without a title goes.
_LEADING_TAGS = 6


@dataclass(frozen=True)
class PostCard:
    pk: int
    title: str
    link: str
    date: datetime | None
    blog_id: int
    blog_title: str
    excerpt: str
    tags: list[Entry]

    def get_absolute_url(self) -> str:
        return reverse("discover_post", args=[self.pk])


@dataclass(frozen=True)
class BlogCard:
    profile: Profile
    title: str
    link: str
    tags: list[Use]
    matches: list[Use]  # Its uses of the tags that were asked for.


def post_cards(ids: Sequence[int]) -> list[PostCard]:
    """In the order given, without those that are not listed."""
    ids = list(ids)
    columns = ("pk", "title", "url", "date", "blog", "blog__title")
    rows = {row[0]: row for row in listed_posts().filter(pk__in=ids).values_list(*columns)}
    bodies = Body.objects.filter(post__in=rows, digest=F("post__digest"))
    openings = dict(bodies.values_list("post", Left("text", 2 * _EXCERPT_LENGTH)))
    tags = defaultdict(list)
    for entry in sorted(Entry.objects.filter(post__in=rows), key=own_first):
        tags[entry.post_id].append(entry)
    cards = []
    for pk, title, url, date, blog, blog_title in (rows[pk] for pk in ids if pk in rows):
        excerpt = _shortened(openings.get(pk, ""), _EXCERPT_LENGTH)
        title = _shortened(title, _TITLE_LENGTH) or _shortened(excerpt, _STAND_IN) or "Untitled"
        cards.append(
            PostCard(pk, title, web_address(url), date, blog, blog_title, excerpt, tags[pk])
        )
    return cards


def blog_cards(ids: Sequence[int], topics: Sequence[Topic] = ()) -> list[BlogCard]:
    """In the order given, without those that are not listed or have no public post."""
    blogs, cards = listed_blogs().in_bulk(ids), []
    profiles = Profile.objects.filter(posts__gt=0).in_bulk(ids)
    matches = list(Use.objects.filter(blog__in=ids, topic__in=topics).order_by("-fit"))
    for pk in ids:
        if pk in blogs and pk in profiles:
            tags = Use.objects.filter(blog=pk).exclude(topic__in=topics).order_by("-fit", "name")
            cards.append(
                BlogCard(
                    profiles[pk],
                    blogs[pk].title,
                    web_address(blogs[pk].url),
                    list(tags[:_LEADING_TAGS]),
                    [use for use in matches if use.blog_id == pk],
                )
            )
    return cards


def own_first(tag: Tagged) -> tuple[bool, bool, int, str]:
    return not tag.authored, not tag.accepted, -len(tag.readers), tag.name.casefold()


def _shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    short = Truncator(text).chars(length)
    # A longer stretch without a space is cut where it is: some scripts have no spaces.
    return short if short == text else re.sub(r" \S{0,20}…$", "…", short)
