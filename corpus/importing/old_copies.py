"""Which posts a source shows as they were before a write-back, or before its undoing."""

from contextlib import suppress
from pathlib import Path

from django.db.models import Q

from corpus.importers.records import PostRecord, Source
from corpus.importing.homes import moves
from corpus.models import Blog, Post
from corpus.publishers.contract import Publisher
from corpus.writing.models import PostWrite, Write
from corpus.writing.targets import read_live
from tagger_site.errors import UserError


class OldCopies:
    """An export is judged by its date. A static site has none, so it is compared with the folder
    that was written to."""

    def __init__(self, source: Source, blog: Blog) -> None:
        self._later: set[int] = set()
        self._written: set[int] = set()
        self._folder: Publisher | None = None
        if blog.staged:
            return
        begun = PostWrite.objects.filter(write__blog=blog).exclude(state=PostWrite.State.PLANNED)
        posts = begun.values_list("post", flat=True)
        undoing = Q(write__state=Write.State.UNDOING) & ~Q(state=PostWrite.State.UNDONE)
        self._later = set(posts.filter(Q(write__changed_at__gt=source.as_of) | undoing))
        elsewhere = blog.folder and source.folder != Path(blog.folder) and not moves(source, blog)
        if source.format == "markdown" and elsewhere:
            from corpus.publishers.files.static_site import FolderPublisher  # Slow to load.

            self._written = set(posts)
            self._folder = FolderPublisher(Path(blog.folder), blog.generator)

    def is_old(self, post: Post, record: PostRecord) -> bool:
        if post.pk in self._later:
            return True
        if self._folder and post.pk in self._written:
            with suppress(UserError):  # If the file is gone, the copy is all that we have.
                return read_live(self._folder, post).tags != (record.tags or ())
        return False
