"""Every decision, with keyed hashes in place of whatever would name a person, blog or post."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from django.db.models import Exists, OuterRef
from django.utils.crypto import salted_hmac

from corpus.aliases import aliases_of
from corpus.models import Blog, Post, Tag, Tagging
from suggestions.downloads.spreadsheet import as_text, csv_lines
from suggestions.feedback.evidence import Trail, trails
from suggestions.feedback.marks import METHODS
from suggestions.models import Batch, Decision
from tagger_site.database import batches

Row: TypeAlias = dict[str, Any]

FIELDS = (
    *("day", "reviewer", "blog", "post", "tag", "tag_name", "action", "in_force", "origin"),
    *("showing", "study", "model_version", "list", "position"),
    *(f"{fact}_{method}" for fact in ("rank", "counted") for method in METHODS),
)
_POSTS_AT_ONCE = 200


def csv_file() -> Iterator[str]:
    yield "\ufeff" + csv_lines([FIELDS])  # Without the mark, Excel assumes a legacy encoding.
    for rows in row_batches():
        yield csv_lines([_cell(name, row[name]) for name in FIELDS] for row in rows)


def jsonl_file() -> Iterator[str]:
    for rows in row_batches():
        yield "".join(json.dumps(row) + "\n" for row in rows)


FILES = {"csv": csv_file, "jsonl": jsonl_file}


def row_batches() -> Iterator[list[Row]]:
    """Blog by blog and post by post, each post's decisions in the order made."""
    decided = Exists(Decision.objects.filter(blog=OuterRef("pk")))
    blogs = Blog.objects.filter(decided, demo=False, excluded=False).only("pk")
    for blog in sorted(blogs, key=lambda one: _pseudonym("b", one.pk)):
        aliases, public = aliases_of(blog), Blog.objects.public().filter(pk=blog.pk).exists()
        kinds = dict(Batch.objects.filter(blog=blog).values_list("pk", "kind"))
        posts = Decision.objects.filter(blog=blog).values_list("post", flat=True).distinct()
        for batch in batches(sorted(posts, key=lambda one: _pseudonym("p", one)), _POSTS_AT_ONCE):
            found = trails(blog, batch, aliases)
            open_posts = Post.objects.public().filter(pk__in=list(filter(None, batch)))
            opened = {None, *open_posts.values_list("pk", flat=True)} if public else set()
            names = _public_names([found[post] for post in opened])
            yield [
                row
                for post in batch
                for row in _rows(found[post], names if post in opened else {}, kinds)
            ]


def _public_names(found: Sequence[Trail]) -> dict[int, str]:
    """Of the tags that public posts or blogs have, in no blog's own spelling."""
    in_public = Exists(Tagging.objects.public().filter(tag=OuterRef("pk")))
    tags = list({one.tag_id for trail in found for one in trail.decisions})
    return {
        pk: key
        for batch in batches(tags)
        for pk, key in Tag.objects.filter(in_public, pk__in=batch).values_list("pk", "key")
    }


def _rows(trail: Trail, names: dict[int, str], kinds: dict[int, str]) -> Iterator[Row]:
    in_force = set(trail.in_force().values())
    counted = {one.decision: one.ranks for one in trail.judgements()}
    for one in trail.decisions:
        showing, name = trail.showings.get(one.showing_id or 0), names.get(one.tag_id)
        # A hidden tag's pseudonym is its blog's alone, or a row that names it would reveal it.
        tag = one.tag_id if name else f"{one.tag_id} in {one.blog_id}"
        ranks = counted.get(one, {})
        yield {
            "day": one.created_at.date().isoformat(),
            "reviewer": _pseudonym("r", one.user_id) or None,
            "blog": _pseudonym("b", one.blog_id),
            "post": _pseudonym("p", one.post_id) or None,
            "tag": _pseudonym("t", tag),
            "tag_name": name,
            "action": one.action,
            "in_force": one in in_force and one.action != Decision.Action.UNDONE,
            "origin": one.way or kinds.get(one.batch_id or 0, "review" if showing else "other"),
            "showing": _pseudonym("s", one.showing_id) or None,
            "study": showing.study_id if showing else None,
            "model_version": one.model_version_id,
            "list": one.column or None,
            "position": one.position,
            **{f"rank_{method}": ranks.get(method, one.ranks.get(method)) for method in METHODS},
            **{f"counted_{method}": method in ranks for method in METHODS},
        }


def _pseudonym(kind: str, key: object) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    if key is None:
        return ""
    return (
        kind
        + salted_hmac(f"tagwright.export.{kind}", str(key), algorithm="sha256").hexdigest()[:16]
    )


def _cell(name: str, value: Any) -> str:
    if value is None:
        return ""
    return (
        as_text(value)
        if name == "tag_name"
        else str(int(value) if isinstance(value, bool) else value)
    )
