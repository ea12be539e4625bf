"""What discovery may show."""

from collections.abc import Callable
from functools import cached_property

from corpus import moderation
from corpus.aliases import aliases_of
from corpus.models import Blog, BlogQuerySet, Post, PostQuerySet, Tagging
from corpus.names import tag_key
from suggestions.asking.snapshots import language_of
from suggestions.deciding.bans import never_suggested
from suggestions.deciding.rejections import Rejections, rejections
from suggestions.engine.bans import Bans
from suggestions.engine.text import analyzer


def listed_blogs() -> BlogQuerySet:
    return Blog.objects.public().filter(listed=True, demo=False, reference=False)


def listed_posts() -> PostQuerySet:
    return Post.objects.public().filter(blog__listed=True, blog__demo=False, blog__reference=False)


class Gate:
    """Which readers' tags a blog lets in."""

    def __init__(self, blog: Blog) -> None:
        self._blog, self._aliases = blog, aliases_of(blog)

    def admits(self, post: int | None, name: str) -> bool:
        present = self._aliases.of_name(name)[1]
        # A rename must not turn a reader's word into one that only a draft has.
        if present != name and not self._is_public(present):
            return False
        if self._bans.cover(present, self._is_public):
            return False
        return self._twin(present) not in map(self._twin, self._rejections.by_post.get(post, ()))

    def hangs_on_other_posts(self, key: str) -> bool:
        """Whether it is let in only while one of them has the tag."""
        return key in self._aliases.targets or self._bans.cover(key, lambda _: False)

    def _is_public(self, name: str) -> bool:
        """Only such tags count as the blog's own, or a reader could guess at those of drafts."""
        return tag_key(name) in self._public_keys

    def _twin(self, name: str) -> str:
        key = self._aliases.of_name(name)[0]
        return self._twin_key(self._merges.get(key, key))

    @cached_property
    def _twin_key(self) -> Callable[[str], str]:
        return analyzer(language_of(self._blog)).twin_key

    @cached_property
    def _bans(self) -> Bans:
        return Bans(never_suggested(self._blog, self._aliases), self._twin)

    @cached_property
    def _rejections(self) -> Rejections:
        return rejections(self._blog, self._aliases)

    @cached_property
    def _merges(self) -> dict[str, str]:
        return moderation.merges()

    @cached_property
    def _public_keys(self) -> set[str]:
        own = Tagging.objects.public().filter(blog=self._blog).exclude(source=Tagging.Source.READER)
        keys = own.values_list("tag__key", flat=True).distinct()
        return {self._aliases.resolve(key, "")[0] for key in keys}
