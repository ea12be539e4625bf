"""The plain records that every importer yields."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class PostRecord:
    """One post as its source gives it. `None` means that the source does not say."""

    title: str
    text: str  # Plain text; a blank line separates paragraphs.
    blog: str = ""  # Only a source that can hold many blogs names one for each post.
    id: str = ""  # The platform's own id. Markdown files have none.
    url: str = ""  # An http(s) address.
    # From the site's root, with forward slashes: of the file or, on Substack, of the address.
    path: str = ""
    date: datetime | None = None  # Always with a time zone.
    tags: tuple[str, ...] | None = None  # The author's, in source order, each once.
    categories: tuple[str, ...] | None = None
    accepted: tuple[str, ...] = ()
    reader: tuple[str, ...] = ()
    draft: bool | None = None
    restricted: bool | None = None
    private: bool = False  # The post's blog is marked private.
    trashed: bool = False  # The source says that the post was deleted.
    excerpt: bool = False  # The text is only the post's summary or opening.
    original: bytes | None = None  # A static site's file, exactly as it was read.
    inherited_tags: tuple[str, ...] | None = ()  # Its site's, while it sets none; None if in doubt.


@dataclass(frozen=True, slots=True)
class Skipped:
    """A post that could not be read, though the rest of its source could."""

    path: str
    reason: str


@dataclass(slots=True)
class Source:
    """An open file or folder. Its other fields are final once `posts` is exhausted."""

    # "jsonl", "wordpress", "markdown", "blogger", "ghost", "medium", "substack", "devto" or "feed"
    format: str
    name: str  # What to call the blog when neither the user nor a record names it.
    posts: Iterator[PostRecord] = field(default_factory=lambda: iter(()))
    url: str = ""  # The site's address.
    complete: bool = False  # It claims to hold the whole blog, so an absent post was deleted.
    as_of: datetime | None = None  # When it was exported or fetched, if that is known.
    skipped: list[Skipped] = field(default_factory=list)
    not_posts: Counter[str] = field(default_factory=Counter)  # By kind: "page", "comment"…
    notes: list[str] = field(default_factory=list)  # What was lost from posts that did come in.
    generator: str = ""  # A static site's, where a settings file names one.
    folder: Path | None = None  # On disk, what each post's `path` starts from. A zip has none.


@dataclass(frozen=True, slots=True)
class Bookmark:
    url: str  # An http(s) address.
    tags: tuple[str, ...]
    private: bool = False


@dataclass(frozen=True, slots=True)
class Bookmarks:
    """A reader's bookmarks, whose tags belong on the posts that they point to."""

    items: list[Bookmark]


@dataclass(frozen=True, slots=True)
class FeedLink:
    url: str  # Of the feed, or of a site that has one.
    title: str = ""


@dataclass(frozen=True, slots=True)
class FeedList:
    """The blogs that someone reads."""

    items: list[FeedLink]


Opened: TypeAlias = Source | Bookmarks | FeedList
