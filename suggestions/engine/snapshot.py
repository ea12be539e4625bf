"""What the engine is told about a corpus. Ids are the caller's own integers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.languages import detect_language

# Gives (title, text) for each of the post ids, in their order.
TextReader: TypeAlias = Callable[[Sequence[int]], Iterable[tuple[str, str]]]

WHOLE_BLOG = -1  # Stands for the post in a tagging of a blog as a whole.
LANGUAGE_SAMPLE = 20  # Posts read to tell a blog's language.


class Tagging(NamedTuple):
    blog: int
    post: int
    key: str  # The tag's identity.
    name: str  # Its spelling here.
    weight: float = 1.0
    by_reader: bool = False  # So it is not part of the blog's own vocabulary.


@dataclass(frozen=True)
class Posts:
    """Columns of facts about posts, in order of id."""

    ids: Array
    blogs: Array
    digests: Array  # Change when the title or the text does.
    days: Array  # Since 1970; NaN for a post with no date.

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int, int, float]]) -> "Posts":
        table = np.array(sorted(rows), dtype="i8,i8,i8,f8")
        return cls(*(np.ascontiguousarray(table[f"f{column}"]) for column in range(4)))

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True)
class Snapshot:
    posts: Posts
    taggings: Sequence[Tagging]
    read_texts: TextReader
    categories: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by post

    def language(self, blog: int) -> str:
        ids = self.posts.ids[self.posts.blogs == blog]
        sample = ids[:: 1 + len(ids) // LANGUAGE_SAMPLE].tolist()
        return detect_language(f"{title} {text}" for title, text in self.read_texts(sample))


@dataclass(frozen=True)
class Query:
    """A post to suggest tags for."""

    title: str
    text: str
    tags: Sequence[str] = ()  # The names that it already has.
    rejected: Sequence[str] = ()
    post: int | None = None  # Its id if it is in the corpus, where it must not vote for itself.
    day: float = float("nan")
    categories: Sequence[str] = ()


@dataclass(frozen=True)
class Wishes:
    """What a blogger has said about suggestions."""

    rejections: Sequence[tuple[int, str]] = ()  # (post, name), where not accepted since
    aliases: Mapping[str, str] = field(default_factory=dict)  # The name to give for a key.
    never: Sequence[str] = ()
    merges: Mapping[str, str] = field(default_factory=dict)  # The operator's, by key.


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: str
    score: float
    votes: int = 0  # How many of the nearest posts or blogs carry the tag.
    example: int | None = None  # The id of the nearest of the blog's own posts that does.
    own: bool = False  # The blog already uses this tag.
    borrowed: bool = False  # The name comes from another blog.
    words: str = ""  # Where the text names the tag, as written there.
    mentions: int = 0
    in_title: bool = False
    varies: bool = False  # Some of the mentions are other forms of those words.
    uses: int = 0  # How many of the blog's posts carry it.
    renews: str = ""  # The blog's tag of another year that it stands for.
    fitting_share: float = 0  # For a whole blog, the share of its posts that the tag may fit.


@dataclass(frozen=True, slots=True)
class Result:
    """One method's answer for one post or blog."""

    suggestions: list[Suggestion] = field(default_factory=list)
    note: str = ""  # Why there are none, or what limits them.
