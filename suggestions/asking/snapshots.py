"""The corpus in the engine's terms."""

from datetime import datetime
from functools import lru_cache

from django.db.models import QuerySet

from corpus import models
from corpus.aliases import aliases_by_blog
from corpus.moderation import moderated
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
    named = [
        # Renamed for others, a reader's word could turn into one that only a draft has.
        aliases[blog].resolve(key, name) if own or source != "reader" else (key, name)
        for blog, _, key, name, source, _ in rows
    ]
    instead = {} if own else moderated({key for key, _ in named})
    for (blog, post, _, _, source, bulk), (key, name) in zip(rows, named, strict=True):
        if key in instead:
            if not (target := instead[key]):
                continue
            key = name = target
        by_reader = source == "reader"
        weight = _UNCONFIRMED if bulk or by_reader else 1.0
        tagging = Tagging(blog, post or WHOLE_BLOG, key, name, weight, by_reader)
        found[blog, post, key, by_reader] = tagging
    return list(found.values())


def snapshot(posts: QuerySet[models.Post], taggings: list[Tagging]) -> Snapshot:
    rows = posts.values_list("pk", "blog", "digest", "date")
    facts = Posts.of((pk, blog, digest, day(date)) for pk, blog, digest, date in rows)
    categories = dict(posts.exclude(categories=[]).values_list("pk", "categories"))
    return Snapshot(facts, taggings, read_texts, categories)


def language_of(blog: models.Blog) -> str:
    return _language_of(blog.pk, blog.text_revision)


@lru_cache(maxsize=256)
def _language_of(blog_id: int, _text_revision: int) -> str:
    return snapshot(models.Post.objects.live().filter(blog=blog_id), []).language(blog_id)
