"""What a blog's rejections and removals keep from being offered."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from corpus.names import tag_key
from suggestions.deciding.rejections import Rejections
from suggestions.engine.snapshot import Result


class Barred:
    """Each bars the tag's twins on that post too. But whoever removes a stray `js` most likely
    wants the blog's `JavaScript`, so a removed tag with a `commoner` spelling makes way for that.
    """

    def __init__(
        self,
        found: Rejections,
        twin_key: Callable[[str], str],
        commoner: Callable[[str, int], str | None],  # Given a name and its number of removals.
    ) -> None:
        self._found, self._twin_key = found, twin_key
        self._instead: dict[str, str] = {}  # By twin key, as is the next.
        self._making_way: dict[str, set[int]] = defaultdict(set)
        self._strays: set[tuple[int, str]] = set()
        removals = Counter(tag_key(name) for name, posts in found.removed.items() for _ in posts)
        for name, posts in found.removed.items():
            if instead := commoner(name, removals[tag_key(name)]):
                self._instead[twin_key(name)] = instead
                self._making_way[twin_key(name)].update(posts)
                self._strays.update((post, name) for post in posts)

    def on(self, post: int | None) -> list[str]:
        """The names that are barred with all their twins."""
        names = self._found.by_post.get(post, ())
        return [name for name in names if (post, name) not in self._strays]

    @property
    def recent(self) -> list[tuple[int, str]]:
        """Those that count against the tag on other posts."""
        return [one for one in self._found.recent if one not in self._strays]

    def posts(self, name: str) -> set[int]:
        """Those on which this spelling is barred."""
        twin = self._twin_key(name)
        posts, instead = self._outright.get(twin, set()), self._instead.get(twin)
        if instead and tag_key(instead) != tag_key(name):
            return posts | self._making_way[twin]
        return posts

    def respelled(self, post: int | None, result: Result) -> Result:
        """The engine bars all twins or none, so it may offer the very spelling that was removed."""
        suggestions = [
            replace(one, name=self._instead[twin], own=True, borrowed=False)
            if post in self._making_way.get(twin := self._twin_key(one.name), ())
            else one
            for one in result.suggestions
        ]
        return replace(result, suggestions=suggestions)

    @cached_property
    def _outright(self) -> dict[str, set[int]]:
        posts = defaultdict(set)
        for post in filter(None, self._found.by_post):
            for name in self.on(post):
                posts[self._twin_key(name)].add(post)
        return posts
