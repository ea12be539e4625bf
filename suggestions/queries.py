"""Stored posts as the engine's queries."""

from collections.abc import Sequence

from corpus.models import Post, Tagging
from corpus.reading import read_texts, tag_names
from suggestions.engine.snapshot import Query
from suggestions.snapshots import day


def queries_for(posts: Sequence[Post]) -> list[Query]:
    ids = [post.pk for post in posts]
    names = tag_names(ids)
    return [
        Query(
            title,
            text,
            tags=names[post.pk, Tagging.Source.AUTHOR] + names[post.pk, Tagging.Source.ACCEPTED],
            post=post.pk,
            day=day(post.date),
        )
        for post, (title, text) in zip(posts, read_texts(ids), strict=True)
    ]
