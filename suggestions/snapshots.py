"""The corpus in the engine's terms."""

from datetime import datetime

from django.db.models import QuerySet

from corpus import models
from corpus.reading import read_texts
from suggestions.engine.snapshot import WHOLE_BLOG, Posts, Snapshot, Tagging

# No blog's owner has approved a reader's tag.
_WEIGHTS = {"author": 1.0, "accepted": 1.0, "reader": 0.5}


def day(date: datetime | None) -> float:
    return date.timestamp() / 86_400 if date else float("nan")


def read_taggings(taggings: QuerySet[models.Tagging]) -> list[Tagging]:
    rows = taggings.order_by("pk").values_list("blog", "post", "tag__key", "name", "source")
    return [
        Tagging(blog, post or WHOLE_BLOG, key, name, _WEIGHTS[source])
        for blog, post, key, name, source in rows
    ]


def snapshot(posts: QuerySet[models.Post], taggings: list[Tagging]) -> Snapshot:
    rows = posts.values_list("pk", "blog", "digest", "date")
    facts = Posts.of((pk, blog, digest, day(date)) for pk, blog, digest, date in rows)
    return Snapshot(facts, taggings, read_texts)
