"""What follows from a blog's entries: its uses, the ranks, and each topic's counts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db import connection, models

from suggestions.discovery import ranking
from suggestions.discovery.models import LAST, Entry, Topic, Use

_REACH_OF_ONE = 20


class _Row(NamedTuple):
    pk: int
    topic_id: int
    blog_id: int
    post_id: int | None
    name: str
    authored: bool
    accepted: bool
    readers: list[int]
    voice: int
    time: float
    focus: float
    rank: float
    fresh: bool

    @property
    def own(self) -> bool:
        return self.authored or self.accepted


def renew(blog_id: int, blog_size: int, topics: Sequence[int], voices: Collection[int]) -> None:
    """`voices` are those that the blog's entries for these topics have, or had until now."""
    entries = Entry.objects.filter(voice__in=voices, topic__in=topics)
    rows = list(map(_Row._make, entries.values_list(*_Row._fields)))
    by_topic = defaultdict(list)
    for row in rows:
        if row.blog_id == blog_id:
            by_topic[row.topic_id].append(row)
    Use.objects.filter(blog=blog_id, topic__in=topics).delete()
    Use.objects.bulk_create(_use(some, blog_size) for some in by_topic.values())
    columns = ("pk", "topic_id", "blog_id", "name", "readers", "voice", "posts", "fit", "rank")
    uses = list(Use.objects.filter(topic__in=topics).values_list(*columns, named=True))
    _rank_blogs([use for use in uses if use.voice in voices])
    _rank_posts(rows, {(use.topic_id, use.blog_id): use.fit for use in uses})
    _count(topics, uses)


def _use(rows: Sequence[_Row], blog_size: int) -> Use:
    leading = [row for row in rows if row.own] or rows
    return Use(
        topic_id=rows[0].topic_id,
        blog_id=rows[0].blog_id,
        name=_commonest(Counter(row.name for row in leading)),
        authored=any(row.authored for row in rows),
        accepted=any(row.accepted for row in rows),
        readers=sorted({reader for row in rows for reader in row.readers}),
        voice=min(row.voice for row in leading),
        posts=sum(row.post_id is not None for row in rows),
        fit=ranking.fit(rows, blog_size),
    )


def _commonest(names: Counter[str]) -> str:
    return min(names, key=lambda name: (-names[name], name))


def _rank_blogs(uses: Sequence[Any]) -> None:
    turns: Counter[tuple[int, int]] = Counter()
    changed = []
    for use in sorted(uses, key=lambda use: (-use.fit, use.blog_id)):
        if (rank := ranking.blog_rank(use.fit, turns[use.topic_id, use.voice])) != use.rank:
            changed.append((rank, use.pk))
        turns[use.topic_id, use.voice] += 1
    _update(Use, ["rank"], changed)


def _rank_posts(rows: Sequence[_Row], fits: dict[tuple[int, int], float]) -> None:
    def merit(row: _Row) -> float:
        return ranking.post_merit(fits[row.topic_id, row.blog_id], row.focus, len(row.readers))

    groups, changed = defaultdict(list), []
    for row in rows:
        if row.post_id:
            groups[row.topic_id, row.voice].append(row)
    for group in groups.values():
        group.sort(key=lambda row: (row.time, row.post_id), reverse=True)
        fresh = {row.pk for row in group[: ranking.LEADING]}
        for turn, row in enumerate(sorted(group, key=merit, reverse=True)):
            rank = ranking.post_rank(merit(row), turn) if turn < ranking.LEADING else LAST
            if (rank, row.pk in fresh) != (row.rank, row.fresh):
                changed.append((rank, row.pk in fresh, row.pk))
    _update(Entry, ["rank", "fresh"], changed)


def _count(topics: Sequence[int], uses: Sequence[Any]) -> None:
    by_topic, counts = defaultdict(list), []
    for use in uses:
        by_topic[use.topic_id].append(use)
    for topic, some in by_topic.items():
        posts: Counter[int] = Counter()
        for use in some:
            posts[use.voice] += use.posts
        name = _commonest(Counter(name for name, _ in {(use.name, use.voice) for use in some}))
        people = len(set(posts).union(*(use.readers for use in some)))
        reach = sum(min(count, _REACH_OF_ONE) for count in posts.values())
        counts.append((name, people, len(some), posts.total(), reach, topic))
    _update(Topic, ["name", "people", "blogs", "posts", "reach"], counts)
    Topic.objects.filter(pk__in=set(topics) - set(by_topic)).delete()


def _update(model: type[models.Model], fields: Sequence[str], rows: Sequence[Any]) -> None:
    """Each row ends with its id. `bulk_update` would take most of the time of indexing."""
    quote = connection.ops.quote_name
    columns = ", ".join(f"{quote(field)} = %s" for field in fields)
    with connection.cursor() as cursor:
        table = quote(model._meta.db_table)
        cursor.executemany(f"UPDATE {table} SET {columns} WHERE id = %s", rows)
