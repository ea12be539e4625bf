"""Which posts a source shows as they were before a write-back, or before its undoing."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from django.db.models import Q

from corpus.importers.records import PostRecord, Source
from corpus.importing.homes import moves
from corpus.importing.stored import Stored
from corpus.models import Blog, Post
from corpus.publishers.contract import Publisher
from corpus.writing.models import PostWrite, Write
from corpus.writing.targets import read_live
from tagger_site.errors import UserError


class Age(Enum):
    OLD = auto()
    CURRENT = auto()
    UNKNOWN = auto()


class OldCopies:
    """An export is judged by its date. A static site has none, so it is compared with the folder
    that was written to."""

    def __init__(self, source: Source, blog: Blog, as_of: datetime) -> None:
        self._as_of = as_of
        is_home = bool(blog.folder) and source.folder == Path(blog.folder)
        self._otherwise = Age.CURRENT if source.as_of or is_home else Age.UNKNOWN
        self._later: set[int] = set()
        self._written: set[int] = set()
        self._folder: Publisher | None = None
        if blog.staged:
            return
        begun = PostWrite.objects.filter(write__blog=blog).exclude(state=PostWrite.State.PLANNED)
        posts = begun.values_list("post", flat=True)
        undoing = Q(write__state=Write.State.UNDOING) & ~Q(state=PostWrite.State.UNDONE)
        self._later = set(posts.filter(Q(write__changed_at__gt=as_of) | undoing))
        elsewhere = blog.folder and not is_home and not moves(source, blog)
        if source.format == "markdown" and elsewhere:
            from corpus.publishers.files.static_site import FolderPublisher  # Slow to load.

            self._written = set(posts)
            self._folder = FolderPublisher(Path(blog.folder), blog.generator)

    def age(self, post: Post, record: PostRecord, stored: Sequence[Stored]) -> Age:
        # A patch or a script leaves no `Write`, but the import that first showed its work is dated.
        noted = [one.written_at for one in stored if one.written_at]
        if post.pk in self._later or any(time > self._as_of for time in noted):
            return Age.OLD
        if self._folder and (noted or post.pk in self._written):
            with suppress(UserError):  # If the file is gone, the copy is all that we have.
                same = read_live(self._folder, post).tags == (record.tags or ())
                return Age.CURRENT if same else Age.OLD
        return self._otherwise
