"""An export that was made before a write-back says nothing of the tags written."""

import json
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.utils import timezone

from corpus.importing.destination import Destination
from corpus.models import Blog
from corpus.writing.marks import note_written
from corpus.writing.models import PostWrite
from corpus.writing.pending import pending_edits
from tests.samples import BAKERY, wordpress_export
from tests.support import import_path
from tests.writing.support import choose


def wordpress(made):
    export = wordpress_export([BAKERY[0] | {"title": "Rye", "tags": []}])
    return export.replace("<channel>", f"<channel><pubDate>{format_datetime(made)}</pubDate>")


def ghost(made):
    posts = [{"id": "a" * 24, "title": "Rye", "html": "<p>Dense.</p>", "status": "published"}]
    meta = {"exported_on": int(made.timestamp() * 1000), "version": "5.0.0"}
    return json.dumps({"db": [{"meta": meta, "data": {"posts": posts}}]})


@pytest.mark.parametrize("export", [wordpress, ghost])
@pytest.mark.parametrize("old", [True, False])
def test_only_a_later_export_can_say_that_a_written_tag_is_gone(blogger, tmp_path, export, old):
    file = tmp_path / "export"
    file.write_text(export(timezone.now() + timedelta(seconds=-5 if old else 60)))
    import_path(file, Destination(blogger))
    blog = Blog.objects.get()
    choose(blog, "Rye", "bread")
    post = blog.posts.get()
    blog.writes.create().posts.create(post=post, edit={}, state=PostWrite.State.WRITTEN)
    note_written(blog, {post.pk: ["bread"]})

    summary = import_path(file, Destination(blogger))
    assert ("older than" in summary.notes[0]) == old
    assert blog.taggings.current().exists() == old
    assert not pending_edits(blog)
    choose(blog, "Rye", "bread", "undone")
    removals = [edit.remove for edit in pending_edits(blog).values()]
    assert removals == ([["bread"]] if old else [])
