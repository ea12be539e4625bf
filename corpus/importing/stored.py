"""A post's stored taggings, with how its source had each when last read."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from corpus.aliases import Aliases
from corpus.models import Tagging
from corpus.names import tag_key

cached_key = lru_cache(maxsize=100_000)(tag_key)


class Stored(NamedTuple):
    pk: int
    name: str
    source: str
    position: int
    withdrawn: bool
    removed: bool
    written: str | None
    written_at: datetime | None
    handed: str | None
    overruled: bool
    alias: str  # Its name after the blog's renames.

    @property
    def kept(self) -> bool:
        """Whether the blog should have it."""
        return self.source != "reader" and not (self.withdrawn or self.removed)

    @property
    def wanted(self) -> str:
        """The name that it should have in the source; empty for none."""
        return self.alias * self.kept

    @property
    def reached(self) -> bool:
        """Whether it is an accept or a removal that the source showed when last read."""
        if self.source == "accepted":
            return self.kept and bool(self.written)
        return self.removed and self.written == "" and not self.withdrawn

    def with_overruled(self, overruled: bool) -> "Stored":
        """An accept or a removal, as `set_overruled` would leave it."""
        if self.source == "accepted":
            return self._replace(withdrawn=overruled, removed=False)
        return self._replace(removed=not overruled)

    def mark_for(self, in_source: str) -> str | None:
        return None if in_source == self.name * (self.source == "author") else in_source

    @property
    def in_source(self) -> str:
        """How the source spelled it when last read; empty if it lacked it."""
        authored = self.source == "author"
        if authored and self.withdrawn:
            return ""
        return self.name * authored if self.written is None else self.written


def stored_taggings(post_ids: Sequence[int], aliases: Aliases) -> dict[int, list[Stored]]:
    stored = defaultdict(list)
    rows = Tagging.objects.filter(post__in=post_ids).order_by("pk")
    columns = [
        "pk",
        "name",
        "source",
        "position",
        "withdrawn_at",
        "removed",
        "written",
        "written_at",
        "handed",
        "overruled",
    ]
    for post, pk, name, source, position, withdrawn, *marks in rows.values_list("post", *columns):
        alias = aliases.resolve(cached_key(name), name)[1]
        stored[post].append(
            Stored._make([pk, name, source, position, bool(withdrawn), *marks, alias])
        )
    return stored
