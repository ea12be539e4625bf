"""What discovery may show."""

from functools import cached_property

from corpus import moderation
from corpus.aliases import aliases_of
from corpus.models import Blog, BlogQuerySet, Post, PostQuerySet, Tagging
from suggestions.many.screening import Screen
from suggestions.models import PreviewRun


def listed_blogs() -> BlogQuerySet:
    return Blog.objects.public().filter(listed=True, demo=False, reference=False)


def listed_posts() -> PostQuerySet:
    return Post.objects.public().filter(blog__listed=True, blog__demo=False, blog__reference=False)


class Gate:
    """Which readers' tags a blog lets in."""

    def __init__(self, blog: Blog) -> None:
        run = PreviewRun.objects.filter(blog=blog).values_list("language", flat=True)
        self._blog, self._screen = blog, Screen(blog, run.first() or "english")
        self._aliases = aliases_of(blog)

    def admits(self, post: int | None, name: str) -> bool:
        key, present = self._aliases.of_name(name)
        # A rename must not turn a reader's word into one that only a draft has.
        if present != name and key not in self._public_keys:
            return False
        refused = [*self._screen.rejections.by_post.get(post, ()), *self._screen.never]
        return self._twin(present) not in map(self._twin, refused)

    def _twin(self, name: str) -> str:
        key = self._aliases.of_name(name)[0]
        return self._screen.twin_key(self._merges.get(key, key))

    @cached_property
    def _merges(self) -> dict[str, str]:
        return moderation.merges()

    @cached_property
    def _public_keys(self) -> set[str]:
        own = Tagging.objects.public().filter(blog=self._blog).exclude(source=Tagging.Source.READER)
        keys = own.values_list("tag__key", flat=True).distinct()
        return {self._aliases.resolve(key, "")[0] for key in keys}
