"""Tag names that other blogs were offered. They are blanked where they stand, since decisions and
bulk plans know a suggestion by its place in a list."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet

from corpus.models import Blog, Rename, Tag, Tagging
from corpus.names import tag_key
from corpus.services import tags_used_by
from suggestions.many.previews import Offer
from suggestions.models import BulkPlan, Decision, Preview, PreviewRun, Showing
from suggestions.people.erasure.closing import readers_tags
from tagger_site.database import batches

_IN_OFFER = Offer._fields.index("name"), Offer._fields.index("borrowed")
# The lists, the places of the name and of "borrowed" in each item, and the rows read at once.
_STORED: list[tuple[type[Model], str, tuple[int, int], int]] = [
    (Preview, "tags", (0, 1), 2000),
    (PreviewRun, "leads", (0, 1), 50),
    (PreviewRun, "offers", _IN_OFFER, 10),
    (BulkPlan, "offers", _IN_OFFER, 10),
]


def blank_in_previews() -> None:
    """Every borrowed name that the corpus no longer has, which `Screen` would hide anyway."""
    for model, field, (name, borrowed), size in _STORED:
        for rows in _pages(model._default_manager.values_list("pk", field), size):
            names = {item[name] for _, items in rows for item in items if item[borrowed]} - {""}
            gone = _unknown(names)
            for pk, items in rows:
                new = [
                    [*item[:name], "", *item[name + 1 :]]
                    if item[borrowed] and item[name] in gone
                    else item
                    for item in items
                ]
                if new != items:  # Unless they have been made afresh meanwhile.
                    model._default_manager.filter(pk=pk, **{field: items}).update(**{field: new})


def blank_in_showings(user_id: int) -> None:
    """Call before deleting: a showing does not note which of its names were borrowed."""
    if not (keys := _only_theirs(user_id)):
        return
    # Each name keeps a stand-in of its own, so that the dashboard counts as before.
    blanks = dict(zip(keys, (f"(erased {user_id}.{n})" for n in count(1)), strict=False))

    def blank(name: str) -> str:
        return blanks.get(tag_key(name), name)

    showings = Showing.objects.exclude(blog__owner=user_id).values_list("pk", "offers", "pool")
    for rows in _pages(showings, 1000):
        for pk, offers, pool in rows:
            new = {m: [[blank(name), score] for name, score in some] for m, some in offers.items()}
            if new != offers:
                Showing.objects.filter(pk=pk).update(offers=new, pool=list(map(blank, pool)))


def _only_theirs(user_id: int) -> set[str]:
    blogs, given = Blog.objects.filter(owner=user_id), readers_tags(user_id)
    taggings = Tagging.objects.exclude(user=user_id, source=Tagging.Source.READER)
    alone = Tag.objects.all()
    for others in (taggings, Decision.objects.all()):
        alone = alone.filter(~Exists(others.filter(tag=OuterRef("pk")).exclude(blog__in=blogs)))
    tags = list({*tags_used_by(blogs, "blog"), *given.values_list("tag", flat=True)})
    keys = {tag.key for some in batches(tags) for tag in alone.filter(pk__in=some)}
    renamed = Rename.objects.filter(blog__in=blogs).values_list("name", flat=True)
    return keys | set(map(tag_key, _unknown(set(renamed))))


def _unknown(names: Collection[str]) -> set[str]:
    keys = {name: tag_key(name) for name in names}
    tags = (Tag.objects.filter(key__in=some) for some in batches(list(keys.values())))
    known = {key for some in tags for key in some.values_list("key", flat=True)}
    return {name for name, key in keys.items() if key not in known}


def _pages(rows: QuerySet[Any, Any], size: int) -> Iterator[list[Any]]:
    """Of rows that start with their key."""
    last = 0
    while page := list(rows.filter(pk__gt=last).order_by("pk")[:size]):
        yield page
        last = page[-1][0]
