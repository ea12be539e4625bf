"""Writing the taggings that a source gives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.db import connection
from django.utils import timezone

from corpus.importing.spool import Entry
from corpus.models import Post, Tag, Tagging
from corpus.names import tag_key
from tagger_site.database import batches, insert_rows

_key = lru_cache(maxsize=100_000)(tag_key)


@dataclass
class TaggingChanges:
    added: list[tuple[Post, str, str, int]] = field(default_factory=list)  # source, name, position
    withdrawn: list[int] = field(default_factory=list)
    moved: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))  # by position

    def note(self, entry: Entry, post: Post, stored: Sequence[Tagging] = ()) -> bool:
        """Plan what brings the post's `stored` taggings into line; true if there is anything."""
        record, changed = entry.record, False
        if record.tags is not None:
            authors = {
                one.name: one
                for one in stored
                if one.source == Tagging.Source.AUTHOR and not one.withdrawn_at
            }
            for position, name in enumerate(record.tags):
                if not (kept := authors.pop(name, None)):
                    self.added.append((post, Tagging.Source.AUTHOR, name, position))
                elif kept.position != position:
                    self.moved[position].append(kept.pk)
                changed |= not kept or kept.position != position
            self.withdrawn += [one.pk for one in authors.values()]
            changed |= bool(authors)
        # Withdrawn ones count as known, so that an old export cannot bring back an undone accept.
        known = {(one.source, _key(one.name)) for one in stored}
        for source, names in (("accepted", record.accepted), ("reader", record.reader)):
            new = [(post, source, name, 0) for name in names if (source, _key(name)) not in known]
            self.added += new
            changed |= bool(new)
        return changed

    def write(self, user_id: int) -> None:
        """Call inside a transaction."""
        now = timezone.now()
        for batch in batches(self.withdrawn):
            Tagging.objects.filter(pk__in=batch).update(withdrawn_at=now)
        for position, moved in self.moved.items():
            for batch in batches(moved):
                Tagging.objects.filter(pk__in=batch).update(position=position)
        tags = _tag_ids(list(dict.fromkeys(_key(name) for _, _, name, _ in self.added)))
        stamp = connection.ops.adapt_datetimefield_value(now)
        insert_rows(
            Tagging,
            ["blog_id", "post_id", "tag_id", "name", "source", "position", "user_id", "created_at"],
            (
                (post.blog_id, post.pk, tags[_key(name)], name, str(source), place, user_id, stamp)
                for post, source, name, place in self.added
            ),
        )


def stored_taggings(post_ids: Sequence[int]) -> dict[int | None, list[Tagging]]:
    stored = defaultdict(list)
    for tagging in Tagging.objects.filter(post__in=post_ids).defer("created_at"):
        stored[tagging.post_id].append(tagging)
    return stored


def _tag_ids(keys: Sequence[str]) -> dict[str, int]:
    ids: dict[str, int] = {}
    for batch in batches(keys):
        ids.update(Tag.objects.filter(key__in=batch).values_list("key", "pk"))
    created = Tag.objects.bulk_create(Tag(key=key) for key in keys if key not in ids)
    return ids | {tag.key: tag.pk for tag in created}
