"""Writing the taggings that a source gives."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from corpus.importers.records import PostRecord
from corpus.importing.stored import Stored
from corpus.importing.stored import cached_key as _key
from corpus.models import Tagging
from corpus.services import tag_ids
from tagger_site.database import batches, insert_rows


class New(NamedTuple):
    blog: int
    post: int | None
    name: str
    source: str
    position: int = 0
    private: bool = False


@dataclass
class TaggingChanges:
    added: list[New] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    moved: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))  # by position
    written: dict[str | None, list[int]] = field(default_factory=lambda: defaultdict(list))
    no_longer_handed: list[int] = field(default_factory=list)
    overruled: dict[bool, list[int]] = field(default_factory=lambda: {True: [], False: []})
    waiting_again: bool = False  # Whether a source that does not overrule lacked a write of ours.

    def note(
        self,
        blog: int,
        post: int,
        record: PostRecord,
        stored: Sequence[Stored] = (),
        *,
        overrules: bool = True,
    ) -> bool:
        """Plan what brings the post's `stored` taggings into line; true if there is anything.
        Unless the source `overrules`, what it lacks of our writes is waiting again."""
        changed = False
        if record.tags is not None:
            received = [self._receive(one, record.tags) for one in stored]
            changed = received != list(stored)
            stored = [self._follow(one, record.tags, received, overrules) for one in received]
            changed |= self._note_own(blog, post, record.tags, stored)
        # Withdrawn ones count as known, so that an old export cannot bring back an undone accept.
        known = {(one.source, _key(one.name)) for one in stored}
        for source, names in (("accepted", record.accepted), ("reader", record.reader)):
            new = [New(blog, post, n, source) for n in names if (source, _key(n)) not in known]
            self.added += new
            changed |= bool(new)
        return changed

    def _receive(self, one: Stored, tags: Sequence[str]) -> Stored:
        """What a download did is our write, even if it has been taken back here since."""
        if one.handed is None:
            return one
        now = _as_handed(one.handed, one.in_source, tags)
        if now is not None or one.handed != one.wanted:
            self.no_longer_handed.append(one.pk)
        if now is None:
            return one
        self.written[one.mark_for(now)].append(one.pk)
        return one._replace(written=one.mark_for(now))

    def _follow(
        self, one: Stored, tags: Sequence[str], stored: Sequence[Stored], overrules: bool
    ) -> Stored:
        """The source has the last word on an accept or a removal that had reached it."""
        if not (one.overruled or one.reached):
            return one
        now = _spelling_in(one, tags, {_key(name): name for name in tags})
        overruled = bool(now) != (one.source == "accepted")
        if overruled == one.overruled or (now and _key(now) in _accounted_for(stored)):
            return one
        if overruled and not overrules:
            self.waiting_again = True
            return one
        self.overruled[overruled].append(one.pk)
        return one.with_overruled(overruled)

    def _note_own(
        self, blog: int, post: int, tags: Sequence[str], stored: Sequence[Stored]
    ) -> bool:
        """A name that review put into the source stays what it was: an accept or a rename."""
        places, by_key = {n: at for at, n in enumerate(tags)}, {_key(n): n for n in tags}
        known, kept, changed = set(), [], False
        for one in stored:
            authored = one.source == "author"
            if one.source == "reader" or (one.withdrawn and not one.in_source):
                continue
            now = _spelling_in(one, places, by_key)
            known.add(now)
            kept += [(places[now], one)] if authored and now else []
            if authored and not now and not one.removed and one.written != "":
                self.withdrawn.append(one.pk)
                changed = True
            elif now != one.in_source:
                self.written[one.mark_for(now)].append(one.pk)
                changed = True
        new = [New(blog, post, n, "author", at) for n, at in places.items() if n not in known]
        self.added += new
        order = [at for at, _ in sorted(kept, key=lambda pair: pair[1].position)]
        if reordered := bool(new) or order != sorted(order):
            for at, one in kept:
                self.moved[at].append(one.pk)
        return changed or reordered

    def added_keys(self) -> list[str]:
        return list({_key(one.name) for one in self.added})

    def write(self, user_id: int, as_of: datetime | None = None) -> None:
        """Call inside a transaction that has locked the blogs. `as_of` is the source's date."""
        now = timezone.now()
        for batch in batches(self.withdrawn):
            Tagging.objects.filter(pk__in=batch).update(withdrawn_at=now)
        for overruled, ids in self.overruled.items():
            set_overruled(ids, overruled)
        for batch in batches(self.no_longer_handed):
            Tagging.objects.filter(pk__in=batch).update(handed=None)
        for position, moved in self.moved.items():
            for batch in batches(moved):
                Tagging.objects.filter(pk__in=batch).update(position=position)
        for name, taggings in self.written.items():
            for batch in batches(taggings):
                Tagging.objects.filter(pk__in=batch).update(written=name, written_at=as_of or now)
        tags = tag_ids(self.added_keys())
        stamp = connection.ops.adapt_datetimefield_value(now)
        columns = ["blog_id", "post_id", *New._fields[2:], "tag_id", "user_id", "created_at"]
        rows = ((*one, tags[_key(one.name)], user_id, stamp) for one in self.added)
        insert_rows(Tagging, columns, rows)


def set_overruled(ids: Sequence[int], overruled: bool) -> None:
    """An overruled accept is withdrawn, and an overruled removal no longer holds."""
    for batch in batches(ids):
        rows = Tagging.objects.filter(pk__in=batch)
        withdrawn_at = timezone.now() if overruled else None
        accepts = rows.filter(source="accepted")
        accepts.update(overruled=overruled, withdrawn_at=withdrawn_at, removed=False)
        rows.filter(source="author").update(overruled=overruled, removed=not overruled)


def _as_handed(new: str, old: str, tags: Sequence[str]) -> str | None:
    """Its spelling among `tags`, or None unless they show the change from `old` to `new`."""
    if _key(new) == _key(old):
        return new if new in tags else None
    by_key = {_key(name): name for name in tags}
    return None if _key(old) in by_key else new and by_key.get(_key(new))


def _accounted_for(stored: Sequence[Stored]) -> set[str]:
    names = [one.in_source for one in stored] + [one.alias for one in stored if one.kept]
    return set(map(_key, names))


def _spelling_in(one: Stored, names: Container[str], by_key: Mapping[str, str]) -> str:
    if exact := next((name for name in (one.written, one.name) if name and name in names), None):
        return exact
    # An author's own change of spelling is a new tagging.
    others = [
        one.written or "",
        one.alias * (one.alias != one.name),
        one.name * (one.source != "author"),
    ]
    return next((by_key[_key(name)] for name in others if _key(name) in by_key), "")
