"""How well a blog or post fits a tag. docs/discovery.md gives the reasons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum, log2
from typing import Protocol

READER_FOCUS = 0.5
LEADING = 10  # Posts of one voice that are ranked for a tag, and that its feed carries.
_USUAL_TAGS = 5
_DOUBT = 20  # Posts off the subject that every blog is taken to have, so that 1 of 1 proves little.
_WHOLE_BLOG = 0.15  # The share of the posts that a tag on the whole blog stands for.
_POSTS_PER_READER = 3
_READERS_IN_FULL = 5
_SECOND_BLOG = 100.0  # Beyond any difference in fit, so all first blogs come before it.


class Evidence(Protocol):
    @property
    def post_id(self) -> int | None: ...
    @property
    def own(self) -> bool: ...
    @property
    def readers(self) -> Sequence[int]: ...
    @property
    def focus(self) -> float: ...


def focus(tags: int) -> float:
    """What each of a post's tags is worth: piling them on gains nothing."""
    return min(1.0, _USUAL_TAGS / tags)


def fit(entries: Iterable[Evidence], blog_size: int) -> float:
    """About the share of a blog's posts that are on a tag."""
    own, whole = [], 0.0
    by_reader: Counter[int] = Counter()
    for entry in entries:
        if entry.post_id is None:
            agreed = min(1.0, len(entry.readers) / _READERS_IN_FULL)
            whole = max(entry.focus * entry.own, agreed)
        elif entry.own:
            own.append(entry.focus)
        else:
            by_reader.update(entry.readers[:1])  # However many agree, it is one post.
    read = sum(min(count, _POSTS_PER_READER) for count in by_reader.values())
    posts = fsum(own) + READER_FOCUS * read  # Exact, so that the rows' order breaks no tie.
    return min(1.0, posts / (blog_size + _DOUBT) + _WHOLE_BLOG * whole)


def blog_rank(blog_fit: float, turn: int) -> float:
    """`turn` is the number of better blogs that the same voice has for the tag."""
    return log2(blog_fit) - _SECOND_BLOG * turn


def post_merit(blog_fit: float, post_focus: float, readers: int) -> float:
    return log2(blog_fit**0.5 * post_focus * (1 + min(readers, _READERS_IN_FULL) / 4))


def post_rank(merit: float, turn: int) -> float:
    """Each further post of a voice is worth half the one before."""
    return merit - turn
