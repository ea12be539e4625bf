"""What a source may change in a post. A poorer source never overwrites a richer one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Q

from corpus.importers.records import PostRecord
from corpus.importing.keys import address_key, as_typed, indexed, title_key
from corpus.importing.spool import Arrival
from corpus.models import Blog, Post, Tagging
from corpus.names import tag_key
from corpus.reading import read_texts

TAGLESS_FORMATS = ("medium", "substack")  # Their exports leave the tags out.


def is_poorer(source_format: str, post: Post) -> bool:
    return source_format == "feed" and post.format != "feed"


def given_fields(arrival: Arrival) -> dict[str, Any]:
    """The post's fields, but for those on which the source is silent."""
    record = arrival.record
    fields: dict[str, Any] = {
        "title": record.title,
        "title_key": indexed(title_key(record.title)),
        "digest": arrival.digest,
        "excerpt": record.excerpt,
    }
    if arrival.original_digest is not None:
        inherited = record.inherited_tags
        fields["inherited_tags"] = None if inherited is None else list(inherited)
    optional = {
        "url": record.url or None,
        "address_key": indexed(address_key(record.url)),
        "path": record.path or None,
        "date": record.date,
        "categories": None if record.categories is None else list(record.categories),
        "draft": record.draft,
        "restricted": record.restricted,
        "original_digest": arrival.original_digest,
    }
    return fields | {name: value for name, value in optional.items() if value is not None}


def changes_to(post: Post, arrival: Arrival, source_format: str) -> dict[str, Any]:
    fields, record = given_fields(arrival), arrival.record
    poorer = is_poorer(source_format, post)
    kept: list[str] = []
    if (record.excerpt and not post.excerpt) or (poorer and (record.excerpt or not post.excerpt)):
        # A teaser is public even where the text that we keep is not.
        kept += ["title", "title_key", "digest", "excerpt"] + ["restricted"] * post.restricted
    if source_format == "jsonl" and arrival.digest == post.digest:
        kept += ["excerpt"]
    if source_format == "feed":
        kept += ["path", "draft"]
        if "digest" in kept or not record.restricted:  # A members' feed may restrict its own text.
            kept += ["restricted"]
        if fields.get("address_key") == post.address_key or (poorer and post.url):
            kept += ["url", "address_key"]
    if poorer:
        kept += ["categories"] + ["date"] * bool(post.date)
    else:
        fields["state"] = Post.State.LIVE
    # JSON Lines may be our own export, which says nothing of where a post came from.
    if not poorer and source_format not in ("jsonl", post.format):
        fields |= {"format": source_format, "original_digest": arrival.original_digest}
    return {
        name: new for name, new in fields.items() if name not in kept and getattr(post, name) != new
    }


def differing_in_typography(arrivals: Mapping[Post, Arrival]) -> set[int]:
    """The posts whose title and text come with other quotes or dashes, and are else the same."""
    edited = {post.pk: one.record for post, one in arrivals.items() if one.digest != post.digest}
    return {
        pk
        for (pk, record), (title, text) in zip(
            edited.items(), read_texts(list(edited)), strict=True
        )
        if as_typed(title) == as_typed(record.title) and as_typed(text) == as_typed(record.text)
    }


def known_categories(blog: Blog) -> set[str]:
    """The keys of the names that the blog's richer sources use only as categories."""
    rich = blog.posts.exclude(format="feed")
    lists = rich.values_list("categories", flat=True).distinct()
    keys = {tag_key(name) for names in lists for name in names}
    in_blog = Q(post__in=rich, source=Tagging.Source.AUTHOR) | Q(written__gt="")
    tags = blog.taggings.current().filter(in_blog)
    return keys and keys - set(tags.values_list("tag__key", flat=True).distinct())


def with_categories_apart(record: PostRecord, categories: set[str]) -> PostRecord:
    """A feed gives both as tags."""
    if not categories or record.tags is None:
        return record
    return replace(
        record,
        tags=tuple(name for name in record.tags if tag_key(name) not in categories),
        categories=tuple(name for name in record.tags if tag_key(name) in categories),
    )
