"""Suggestions as plain data, for the commands and the API. Nothing is stored."""

from collections.abc import Sequence
from typing import Any

from corpus.importers import PostRecord
from corpus.models import Post
from suggestions.asking.reasons import example_titles, reason
from suggestions.asking.scoring import Scorer
from suggestions.asking.snapshots import day
from suggestions.engine.snapshot import Query, Result
from suggestions.review.board import SHOWN

Answer = dict[str, Any]


def answer_posts(
    scorer: Scorer, posts: Sequence[PostRecord], names: Sequence[str], method: str, top: int | None
) -> list[Answer]:
    """An answer under each name. A post whose `id` the blog has brings its rejections and does not
    vote for itself. Without `top`, the tags are those that the review page would show."""
    stored = Post.objects.filter(blog=scorer.blog.pk, uid__in=[post.id for post in posts])
    known, how = dict(stored.values_list("uid", "pk")), scorer.corpus.methods.posts[method]
    queries = [
        Query(
            post.title,
            post.text,
            post.tags or (),
            post=known.get(post.id),
            day=day(post.date),
            categories=post.categories or (),
        )
        for post in posts
    ]
    results = scorer.posts(how, queries, top or SHOWN)
    return output_lines(names, results if top else list(map(how.shortlist, results)), "post")


def output_lines(ids: Sequence[str], results: Sequence[Result], unit: str) -> list[Answer]:
    """`unit` is "post" or "blog"."""
    titles = example_titles(results)
    return [
        {
            "id": name,
            "tags": [
                {"name": one.name, "score": round(one.score, 4)}
                | ({"own": one.own} if unit == "blog" else {"new": not one.own})
                | {"reason": reason(one, titles, unit)}
                for one in result.suggestions
            ],
        }
        | ({"note": result.note} if result.note else {})
        for name, result in zip(ids, results, strict=True)
    ]
