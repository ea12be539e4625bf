"""The corpus in the engine's terms."""

from datetime import datetime

from django.db.models import Q, QuerySet

from corpus import models
from corpus.aliases import aliases_by_blog
from corpus.reading import read_texts
from suggestions.engine.snapshot import WHOLE_BLOG, Posts, Snapshot, Tagging

_UNCONFIRMED = 0.5  # The weight of a tag that the owner has not looked at.


def day(date: datetime | None) -> float:
    return date.timestamp() / 86_400 if date else float("nan")


def read_taggings(taggings: QuerySet[models.Tagging], *, own: bool = False) -> list[Tagging]:
    """Under their blogs' present names, and with the operator's merges unless they are read for
    their `own` blog. Readers who agree count once."""
    columns = ("blog", "post", "tag__key", "name", "source", "bulk")
    rows = list(taggings.order_by("pk").values_list(*columns))
    aliases, found = aliases_by_blog({row[0] for row in rows}), {}
    ruled = models.Tag.objects.filter(Q(banned=True) | Q(merged_into__isnull=False))
    rulings = {} if own else {tag.key: tag for tag in ruled.select_related("merged_into")}
    for blog, post, key, name, source, bulk in rows:
        by_reader = source == "reader"
        if own or not by_reader:  # Else a reader's word could turn into one that only a draft has.
            key, name = aliases[blog].resolve(key, name)
        if ruling := rulings.get(key):
            if ruling.banned or not ruling.merged_into or ruling.merged_into.banned:
                continue
            key = name = ruling.merged_into.key
        weight = _UNCONFIRMED if bulk or by_reader else 1.0
        tagging = Tagging(blog, post or WHOLE_BLOG, key, name, weight, by_reader)
        found[blog, post, key, by_reader] = tagging
    return list(found.values())


def snapshot(posts: QuerySet[models.Post], taggings: list[Tagging]) -> Snapshot:
    rows = posts.values_list("pk", "blog", "digest", "date")
    facts = Posts.of((pk, blog, digest, day(date)) for pk, blog, digest, date in rows)
    categories = dict(posts.exclude(categories=[]).values_list("pk", "categories"))
    return Snapshot(facts, taggings, read_texts, categories)
