"""Lists of blogs and posts, best first. Each reads a bounded stretch of an index."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from corpus.models import Blog
from suggestions.discovery.models import Entry, Profile, Topic, Use

MOST_RESULTS = 1000
MOST_COMBINED = 5000  # Posts of the rarest tag among which the other tags are looked for.
_BY_RANK, _BY_DATE = ("-rank", "-time", "-post_id"), ("-time", "-post_id")


def best_entries(topics: Sequence[Topic]) -> QuerySet[Entry]:
    """One for each post that has all the topics."""
    rarest, *others = sorted(topics, key=lambda topic: topic.posts)
    entries = _on_posts().filter(topic=rarest).order_by(*_BY_RANK)
    if others:
        leading = entries.values("pk")[:MOST_COMBINED]
        entries = Entry.objects.filter(pk__in=leading).order_by(*_BY_RANK)
    return _also_on(entries, others)


def newest_entries(topic: Topic) -> QuerySet[Entry]:
    return Entry.objects.filter(topic=topic, fresh=True).order_by(*_BY_DATE)


def post_ids(entries: QuerySet[Entry], most: int = MOST_RESULTS) -> list[int]:
    return list(entries.values_list("post", flat=True)[:most])


def blog_posts(blog: Blog, topics: Sequence[Topic]) -> QuerySet[Any, Any]:
    """Newest first."""
    if not topics:
        newest = blog.posts.public().order_by(F("date").desc(nulls_last=True), "-pk")
        return newest.values_list("pk", flat=True)
    entries = _on_posts().filter(blog=blog, topic=topics[0]).order_by(*_BY_DATE)
    return _also_on(entries, topics[1:]).values_list("post", flat=True)


def best_uses(topic: Topic) -> QuerySet[Use]:
    return Use.objects.filter(topic=topic).order_by("-rank", "blog_id")


def best_blogs(topics: Sequence[Topic]) -> list[int]:
    """Of those that have all the topics. Ranks are logarithms, so their sum favours balance."""
    rarest, *others = sorted(topics, key=lambda topic: topic.blogs)
    found = dict(best_uses(rarest).values_list("blog", "rank")[:MOST_RESULTS])
    more = defaultdict(list)
    uses = Use.objects.filter(blog__in=found, topic__in=others)
    for blog, rank in uses.values_list("blog", "rank"):
        more[blog].append(rank)
    having = [blog for blog in found if len(more[blog]) == len(others)]
    return sorted(having, key=lambda blog: -found[blog] - sum(more[blog]))


def active_blogs() -> list[int]:
    """By their latest posts, but everyone's first blog before anyone's second."""
    profiles = Profile.objects.filter(posts__gt=0).values_list("pk", "voice")
    rows = list(profiles.exclude(latest=None).order_by("-latest")[:MOST_RESULTS])
    rows += profiles.filter(latest=None).order_by("-pk")[: MOST_RESULTS - len(rows)]
    first = {voice: blog for blog, voice in reversed(rows)}
    return [blog for blog, _ in sorted(rows, key=lambda row: first[row[1]] != row[0])]


def _on_posts() -> QuerySet[Entry]:
    return Entry.objects.exclude(post=None)


def _also_on(entries: QuerySet[Entry], topics: Sequence[Topic]) -> QuerySet[Entry]:
    for topic in topics:
        entries = entries.filter(Exists(Entry.objects.filter(post=OuterRef("post"), topic=topic)))
    return entries
