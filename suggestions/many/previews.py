"""The suggestions that tag generation stored, as lists and bulk accepts read them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corpus.models import Blog
from corpus.names import tag_key
from suggestions.deciding.standings import Standing
from suggestions.feedback.models import Study
from suggestions.many.screening import Screen
from suggestions.models import Preview, PreviewRun

LEAST_CONFIDENCE = 30  # Per cent. Less is never offered in bulk.


class Offer(NamedTuple):
    post: int
    name: str
    confidence: int  # Per cent, rounded down.
    own: bool  # The blog uses the tag.
    borrowed: bool
    untagged: bool  # The post had no tag.


def preview_names(blog: Blog, post_ids: Sequence[int]) -> dict[int, list[str]]:
    """The stored suggestions under their present names, less those that have been banned, or
    borrowed from posts that are no longer public. They are Best's, so a blind study hides all."""
    if Study.objects.covering(blog):
        return {}
    stored = dict(Preview.objects.filter(post__in=post_ids).values_list("post", "tags"))
    language = PreviewRun.objects.filter(blog=blog).values_list("language", flat=True).first()
    offered = ((name, borrowed) for tags in stored.values() for name, borrowed in tags)
    names = Screen(blog, language or "english").names(offered)
    return {
        post: list(dict.fromkeys(names[name] for name, _ in tags if name in names))
        for post, tags in stored.items()
    }


def unsettled(names: Iterable[str], tags: Iterable[Standing]) -> list[str]:
    """A post's stored suggestions, less those that it has or that have been decided since."""
    settled = {tag_key(one.name) for one in tags if one.settled}
    return [name for name in names if tag_key(name) not in settled]
