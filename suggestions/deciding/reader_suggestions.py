"""The readers' tags on a blog that its owner has yet to accept or reject."""

from functools import lru_cache

from django.db.models import Exists, OuterRef

from corpus.models import Blog, Tagging
from suggestions.deciding.standings import Source, standings


def awaiting_owner(blog: Blog) -> frozenset[int | None]:
    """The posts that have any, and None if the blog as a whole has."""
    revision = Blog.objects.filter(pk=blog.pk).values_list("revision", flat=True).first()
    return _awaiting_owner(blog, revision)


@lru_cache(maxsize=64)
def _awaiting_owner(blog: Blog, _revision: int) -> frozenset[int | None]:
    adopted = Tagging.objects.kept().filter(post=OuterRef("post"), tag=OuterRef("tag"))
    given = Tagging.objects.live().filter(blog=blog, source=Source.READER)
    likely = given.filter(~Exists(adopted.exclude(source=Source.READER)))
    if not (posts := set(likely.values_list("post", flat=True))):
        return frozenset()
    return frozenset(
        post
        for post, tags in standings(blog, list(posts)).items()
        if any(one.from_readers for one in tags.values())
    )
