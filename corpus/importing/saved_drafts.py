"""Adding a post from the draft box to a blog."""

from dataclasses import replace
from tempfile import TemporaryFile

from django.conf import settings
from django.utils import timezone

from corpus.importers.records import PostRecord
from corpus.importing.matching import SAVED_DRAFT, Uids
from corpus.importing.merging import changes_to, given_fields
from corpus.importing.sizes import growth, sizes
from corpus.importing.spool import Arrival, Entry, Shelf, Spool
from corpus.importing.staging import Stage
from corpus.importing.turns import turn_to_import
from corpus.models import Blog, Post
from corpus.quotas import require_room
from corpus.reading import read_texts
from tagger_site.errors import UserError

PATIENCE_SECONDS = 5.0
_ALIKE = 0.5  # The share of their words that two texts have in common.


class MayBeRevision(UserError):
    """Only the writer can tell a revision from another draft that follows the same template."""

    def __init__(self, earlier: Post) -> None:
        super().__init__(f"This looks like a revision of your saved draft “{earlier}”.")
        self.earlier = earlier


def add_draft(blog: Blog, record: PostRecord, replacing: int | None = None) -> Post:
    """The post that has exactly this title and text, else the saved draft that it revises, else
    a new one. An import's looser matching would let it overwrite a published post.

    `replacing` answers `MayBeRevision`: the key of the draft to replace, or 0 to keep both."""
    # With no date it can match its published self, whenever that is dated.
    record = replace(record, draft=True, date=None, tags=None)
    try:
        with (
            TemporaryFile(dir=settings.DATA_DIR) as file,
            turn_to_import(blog.owner_id, PATIENCE_SECONDS),
        ):
            shelf = Shelf(file)
            spool = Spool(shelf, [record], lambda *_: None)
            [entry] = spool.by_blog[""]
            arrival = spool.load(entry)
            same = blog.posts.live().filter(digest=arrival.digest)
            if not same.exists():
                stage = Stage(shelf, blog.owner_id, timezone.now())
                _stage(stage, blog, entry, arrival, replacing)
                stage.changed.add(blog.pk)
                stage.publish()
            return same.earliest("pk")
    except TimeoutError:
        raise UserError("An import is under way. Save again when it has finished.") from None


def _stage(stage: Stage, blog: Blog, entry: Entry, arrival: Arrival, replacing: int | None) -> None:
    if earlier := _earlier_version(blog, arrival.record, replacing):
        fields = changes_to(earlier, arrival, SAVED_DRAFT)
        require_room(blog.owner, growth(earlier, fields, arrival))
        stage.edit(blog.pk, earlier.pk, fields | sizes(fields, arrival), arrival)
    else:
        uid = Uids(blog, [entry], SAVED_DRAFT).new(entry, arrival)
        fields = given_fields(arrival) | {"uid": uid, "format": SAVED_DRAFT}
        require_room(blog.owner, growth(None, fields, arrival))
        stage.add(blog.pk, fields | sizes(fields, arrival), arrival)


def _earlier_version(blog: Blog, record: PostRecord, replacing: int | None) -> Post | None:
    """Unasked, a draft is replaced only if none of its text is lost."""
    drafts = blog.posts.live().filter(format=SAVED_DRAFT)
    if replacing is not None:
        return drafts.filter(pk=replacing).first()
    saved, words, alike = list(drafts.order_by("-pk")), set(record.text.split()), {}
    for post, (title, text) in zip(saved, read_texts([one.pk for one in saved]), strict=True):
        if (text and text == record.text) or (title == record.title and text in record.text):
            return post
        others = set(text.split())
        shared = len(words & others) / (len(words | others) or 1)
        if (title and title == record.title) or shared > _ALIKE:
            alike[post] = (title == record.title, shared)
    if alike:
        raise MayBeRevision(max(alike, key=alike.__getitem__))
    return None
