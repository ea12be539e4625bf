"""Sources made in memory, which spares these tests the file formats."""

from datetime import datetime

from corpus.importers.records import PostRecord, Source
from corpus.importing.destination import Destination
from corpus.importing.run import import_source
from corpus.models import Blog, Body, Original, Post, Tag, Tagging

SITE = "https://crumbs.example"


def at(text):
    return datetime.fromisoformat(text if len(text) > 19 else f"{text}T00:00:00"[:19] + "+00:00")


def record(title, date="2024-03-01T09:30:00", text=None, **more):
    text = f"All about {title}." if text is None else text
    return PostRecord(title, text, date=date and at(date), **more)


def bring(owner, form, records, url=SITE, complete=False, called="Crumbs", made="", **destination):
    """Gives (added, updated, unchanged, hidden)."""
    source = Source(form, called, iter(records), url, complete, at(made) if made else None)
    [blog] = import_source(source, Destination(owner, **destination), lambda *_: None).blogs
    return blog.added, blog.updated, blog.unchanged, blog.hidden


def stored():
    models = (Blog, Post, Body, Original, Tag, Tagging)
    return [list(model.objects.order_by("pk").values()) for model in models]


def tags_of(post, source="author"):
    taggings = post.taggings.current().filter(source=source).order_by("position", "pk")
    return [tagging.name for tagging in taggings]
