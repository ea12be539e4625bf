"""Reading many posts at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, QuerySet

from corpus.models import Body, Post, Tagging
from corpus.names import distinct_names
from tagger_site.database import batches

NEWEST_FIRST = F("date").desc(nulls_last=True)  # PostgreSQL would put undated posts first.


def read_texts(post_ids: Sequence[int]) -> Iterator[tuple[str, str]]:
    """(title, text) of each post, in the order given; empty for one deleted meanwhile."""
    for batch in batches(post_ids):
        bodies = Body.objects.filter(post__in=batch, digest=F("post__digest"))
        found = {row[0]: row[1:] for row in bodies.values_list("post", "post__title", "text")}
        yield from (found.get(post, ("", "")) for post in batch)


def tag_names(post_ids: Sequence[int]) -> dict[tuple[int, str], list[str]]:
    """The present spellings for each (post, source), in source order. Private bookmarks are
    left out, since nothing would mark them as private where they went."""
    names = defaultdict(list)
    for batch in batches(post_ids):
        taggings = Tagging.objects.current().filter(post__in=batch, private=False)
        rows = taggings.order_by("position", "pk").values_list("post", "source", "name")
        for post, source, name in rows:
            names[post, source].append(name)
    return names


def exported_posts(chosen: QuerySet[Post]) -> Iterator[dict[str, Any]]:
    """In the JSON Lines form that the importer reads."""
    ids = list(chosen.order_by("blog", "pk").values_list("pk", flat=True))
    for batch in batches(ids):
        posts = Post.objects.select_related("blog").in_bulk(batch)
        names = tag_names(batch)
        for pk, (title, text) in zip(batch, read_texts(batch), strict=True):
            if post := posts.get(pk):
                yield {
                    "id": post.uid,
                    "blog": post.blog.name,
                    "title": title,
                    "date": post.date and post.date.isoformat().removesuffix("T00:00:00+00:00"),
                    "tags": names[pk, Tagging.Source.AUTHOR],
                    "accepted": names[pk, Tagging.Source.ACCEPTED],
                    "reader": distinct_names(names[pk, Tagging.Source.READER]),
                    "categories": post.categories,
                    "url": post.url,
                    "path": post.path,
                    "draft": post.draft,
                    "restricted": post.restricted,
                    "private": post.blog.private,
                    "text": text,
                }
