"""Adding a post from the draft box to a blog."""

from dataclasses import replace
from tempfile import TemporaryFile

from django.conf import settings

from corpus.importers.records import PostRecord
from corpus.importing.matching import SAVED_DRAFT, Uids
from corpus.importing.merging import given_fields
from corpus.importing.sizes import growth, sizes
from corpus.importing.spool import Shelf, Spool
from corpus.importing.staging import Stage
from corpus.importing.turns import turn_to_import
from corpus.models import Blog, Post
from corpus.quotas import require_room
from tagger_site.errors import UserError

PATIENCE_SECONDS = 5.0


def add_draft(blog: Blog, record: PostRecord) -> Post:
    """The new draft, or the post that already has exactly this title and text. An import's looser
    matching would let a draft overwrite a published post of the same title."""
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
                uid = Uids(blog, [entry], SAVED_DRAFT).new(entry, arrival)
                fields = given_fields(arrival) | {"uid": uid, "format": SAVED_DRAFT}
                require_room(blog.owner, growth(None, fields, arrival))
                stage = Stage(shelf, blog.owner_id)
                stage.add(blog.pk, fields | sizes(fields, arrival), arrival)
                stage.changed.add(blog.pk)
                stage.publish()
            return same.earliest("pk")
    except TimeoutError:
        raise UserError("An import is under way. Save again when it has finished.") from None
