from dataclasses import dataclass
from functools import cached_property

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog, Post
from suggestions.deciding.standings import Standing, standings


@dataclass(frozen=True)
class Subject:
    """What is being tagged: a post, or with `post` None the blog as a whole.

    Its aliases and standings are read once, so ask for them after any change."""

    blog: Blog
    post: Post | None = None

    @property
    def post_id(self) -> int | None:
        return self.post.pk if self.post else None

    @cached_property
    def aliases(self) -> Aliases:
        return aliases_of(self.blog)

    @cached_property
    def standings(self) -> dict[str, Standing]:
        return standings(self.blog, [self.post_id], self.aliases)[self.post_id]
