"""What every place that tags are written back to must do. Publishers use no ORM."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from tagger_site.errors import UserError


class PostError(UserError):
    """One post cannot be written, though the others may. Any other `UserError` ends the run."""


class ChangedError(PostError):
    """The post was edited between reading and writing, so nothing was written."""


class AlteredError(UserError):
    """The platform changed more than the tags. `body` is the post's body as it was before."""

    body = ""


@dataclass(frozen=True)
class Target:
    """A post as Tagwright knows it."""

    uid: str
    format: str  # Of the source that gave the id.
    title: str
    url: str
    path: str
    date: datetime | None


@dataclass(frozen=True)
class Live:
    """A post as the blog has it now."""

    tags: tuple[str, ...]  # In order, as an import would read them.
    form: str = ""  # How they are written there, which is stored so that undo can restore it.
    state: Any = None  # What the publisher needs in order to write. It is never stored.


class Publisher(Protocol):
    ordered: bool  # Whether the blog keeps tags in the order in which they were written.
    shares_tags: bool  # Whether a tag is one record, so that all its posts spell it alike.

    def read(self, targets: Sequence[Target]) -> Iterator[Live | PostError]:
        """An answer for each target, in order, once it is certain to be that very post."""

    def show(self, live: Live, tags: Sequence[str]) -> str:
        """The exact change as a diff, or "" if the tags say it all. It raises `PostError` where
        `write` would refuse."""

    def write(self, live: Live, tags: Sequence[str], form: str | None = None) -> None:
        """Give the post exactly these tags, in one step, and change nothing else. `form` is
        that of an earlier reading, to be restored if it stands for these same tags. Where tags
        are shared, one that the post gains keeps the blog's spelling, and one that it has takes
        this spelling in every post."""


@dataclass(frozen=True)
class Account:
    """A checked way into a platform."""

    api: str  # The address that requests go to.
    site: str  # The blog's public address.
    user: str
    secret: str = field(repr=False)
    # Why writing with this account would alter posts' bodies or fail; empty if it is safe.
    unsafe: str = ""
