"""Remembering which name in the blog stands for which tagging, so that the next import does not
take what we wrote for the author's own."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from django.db import transaction

from corpus.aliases import aliases_of
from corpus.changes import lock_blogs, touch
from corpus.importers.records import PostRecord
from corpus.importing.stored import Stored, stored_taggings
from corpus.importing.taggings import TaggingChanges
from corpus.models import Blog, Tagging
from corpus.names import tag_key
from tagger_site.database import batches

Marks = dict[str, str | None]  # `Tagging.written` by key, as JSON holds it.


def marks_of(post: int) -> Marks:
    rows = Tagging.objects.filter(post=post).values_list("pk", "written")
    return {str(pk): written for pk, written in rows}


def note_written(
    blog: Blog, tags: Mapping[int, Sequence[str]], added: Collection[str] = ()
) -> None:
    """These posts have just been brought into line. Call with the blog locked. The names that
    the write `added` are ours even if their accept has been undone meanwhile."""
    ours = set(map(tag_key, added))

    def mark(one: Stored, live: Sequence[str]) -> str | None:
        now = next((name for name in live if tag_key(name) == tag_key(one.alias)), None)
        returned = now and one.kept and one.source == "author" and not one.in_source
        if returned and one.alias == one.name:
            return None  # So that, if the blog has changed its case meanwhile, that case stands.
        was_ours = one.source == "accepted" and tag_key(one.alias) in ours
        # A case that the blogger changed in the blog is not our doing.
        theirs = now != one.alias and tag_key(one.in_source) == tag_key(one.alias)
        return one.mark_for(now) if now and (one.kept or was_ours) and not theirs else one.written

    _note(blog, tags, mark)


@transaction.atomic
def note_handed(blog: Blog, posts: Sequence[int]) -> None:
    """These posts' changes have left in a file, and only an import can tell if they arrive."""
    lock_blogs([blog.pk])
    aliases, by_name = aliases_of(blog), defaultdict(list)
    for batch in batches(posts):
        for stored in stored_taggings(batch, aliases).values():
            for one in stored:
                if one.wanted != one.in_source:
                    by_name[one.wanted].append(one.pk)
    for name, taggings in by_name.items():
        for batch in batches(taggings):
            Tagging.objects.filter(pk__in=batch).update(handed=name)


def note_restored(blog: Blog, post: int, tags: Sequence[str], marks: Marks) -> None:
    _note(blog, {post: tags}, lambda one, _: marks.get(str(one.pk)))


def _note(
    blog: Blog,
    tags: Mapping[int, Sequence[str]],
    mark: Callable[[Stored, Sequence[str]], str | None],
) -> None:
    """Whatever else differs was changed in the blog, and is read as an import would read it."""
    marked, imported, aliases = TaggingChanges(), TaggingChanges(), aliases_of(blog)
    for batch in batches(list(tags)):
        stored = stored_taggings(batch, aliases)
        for post in batch:
            rows = [one._replace(written=mark(one, tags[post])) for one in stored[post]]
            for old, row in zip(stored[post], rows, strict=True):
                if old != row:
                    marked.written[row.written].append(row.pk)
            imported.note(blog.pk, post, PostRecord("", "", tags=tuple(tags[post])), rows)
    marked.write(blog.owner_id)
    imported.write(blog.owner_id)
    if imported.added or imported.withdrawn or any(imported.overruled.values()):
        touch([blog.pk], posts=True)
