"""What has been decided in a blog, and whether it still holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Cast

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog, Tag
from corpus.names import clean_name, tag_key
from suggestions.deciding.batches import Kind
from suggestions.deciding.notices import describe
from suggestions.deciding.standings import standings
from suggestions.models import Batch, Decision

UNDONE, SUPERSEDED = "Undone", "Changed since"
Row = tuple[datetime, int, bool]  # When, the key, and whether it is a batch's.


@dataclass(frozen=True)
class Entry:
    row: Batch | Decision
    state: str  # Empty while it can be undone.
    sentence: str = ""  # Of a batch.
    now_called: str = ""  # If its tag has been renamed since.


def timeline(blog: Blog, search: str) -> QuerySet[Any, Any]:
    """A `Row` for each batch and each decision outside one, newest first."""
    alone, made = Decision.objects.filter(blog=blog, batch=None), Batch.objects.filter(blog=blog)
    if tag_key(search):
        aliases = aliases_of(blog)
        about = _about(blog, aliases, search)
        within = Decision.objects.filter(about, batch=OuterRef("pk"))
        named = [
            pk
            for pk, names, new_name in made.values_list("pk", "names", "rename__name")
            if any(_is_called(aliases, name, search) for name in [*names, new_name or ""])
        ]
        alone, made = alone.filter(about), made.filter(Q(pk__in=named) | Exists(within))
    single = alone.values_list("created_at", "pk", Value(False))
    together = made.values_list("created_at", "pk", Value(True))
    return single.union(together, all=True).order_by("-created_at", "-pk")


def entries(blog: Blog, rows: Sequence[Row]) -> list[Entry]:
    found = {
        False: decision_entries(blog, [pk for _, pk, is_batch in rows if not is_batch]),
        True: batch_entries(blog, [pk for _, pk, is_batch in rows if is_batch]),
    }
    return [found[bool(is_batch)][pk] for _, pk, is_batch in rows]


def decision_entries(blog: Blog, keys: Sequence[int]) -> dict[int, Entry]:
    decisions = list(Decision.objects.filter(pk__in=keys).select_related("post", "user"))
    now, aliases = standings(blog, [one.post_id for one in decisions]), aliases_of(blog)
    found = {}
    for one in decisions:
        key, name = aliases.of_name(one.name)
        standing = now[one.post_id][key]
        if standing.decision == one.pk and standing.verdict == one.action:
            state = ""
        else:
            state = UNDONE if standing.verdict == one.before else SUPERSEDED
        found[one.pk] = Entry(one, state, now_called=name if name != one.name else "")
    return found


def batch_entries(blog: Blog, keys: Sequence[int]) -> dict[int, Entry]:
    # The cast makes the database look up by post: a tag can have thousands of decisions.
    later = Decision.objects.filter(post=OuterRef("post"), pk__gt=OuterRef("pk"))
    later = later.alias(unindexed=Cast("tag", BigIntegerField())).filter(unindexed=OuterRef("tag"))
    holding = Decision.objects.filter(~Exists(later), batch=OuterRef("pk"))
    chosen = Batch.objects.filter(blog=blog, pk__in=keys).select_related("rename", "user")
    made = list(chosen.annotate(holds=Case(When(undone_at=None, then=Exists(holding)))))
    sentences, aliases, found = describe(made), aliases_of(blog), {}
    for batch in made:
        decides = batch.kind in (Kind.BULK, Kind.BY_TAG, Kind.REMOVE)
        state = UNDONE if batch.undone_at else SUPERSEDED if decides and not batch.holds else ""
        names = [batch.rename.name] if batch.rename else batch.names
        name = aliases.of_name(names[0])[1] if len(names) == 1 and not state else ""
        found[batch.pk] = Entry(batch, state, sentences[batch.pk], "" if name in names else name)
    return found


def _is_called(aliases: Aliases, name: str, search: str) -> bool:
    return any(tag_key(search) in key for key in (tag_key(name), aliases.of_name(name)[0]))


def _about(blog: Blog, aliases: Aliases, search: str) -> Q:
    """Decisions on a tag that has those words in its old or present name, or on such a title."""
    renamed = [key for key in aliases.targets if _is_called(aliases, key, search)]
    tags = Tag.objects.filter(Q(key__contains=tag_key(search)) | Q(key__in=renamed))
    # SQLite's LIKE ignores the case of ASCII letters only.
    posts = blog.posts.filter(title__iregex=re.escape(clean_name(search)))
    return Q(tag__in=tags) | Q(post__in=posts)
