"""Stored posts as the engine's queries."""

from collections.abc import Mapping, Sequence

from corpus.models import Blog, Post
from corpus.reading import read_texts
from suggestions.asking.snapshots import day
from suggestions.deciding.standings import Standing, standings
from suggestions.engine.snapshot import Query


def queries_for(blog: Blog, posts: Sequence[Post]) -> list[Query]:
    ids = [post.pk for post in posts]
    tags = standings(blog, ids)
    return [
        query_for(post, title, text, tags[post.pk])
        for post, (title, text) in zip(posts, read_texts(ids), strict=True)
    ]


def query_for(post: Post, title: str, text: str, tags: Mapping[str, Standing]) -> Query:
    present = [one.name for one in tags.values() if one.present]
    return Query(title, text, present, post=post.pk, day=day(post.date), categories=post.categories)
