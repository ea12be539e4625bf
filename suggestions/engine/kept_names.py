"""The names that renamed and merged tags go by."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Kept(NamedTuple):
    name: str
    own: bool  # It is the blog's name, not just the operator's.


class KeptNames:
    """A tag that has been merged away, or a twin of one, takes the name that was kept."""

    def __init__(self, aliases: Mapping[str, str], twin_key: Callable[[str], str]) -> None:
        """`aliases` are the blog's: the present name for each former key."""
        self._aliases, self._twin_key = aliases, twin_key
        self._by_twin = {twin_key(key): Kept(name, True) for key, name in aliases.items()}

    def add_merges(self, merges: Mapping[str, str], in_use: Callable[[str], str | None]) -> None:
        """The operator's. The blog's own name for any of the merged tags wins: that of an alias,
        or else the one that it has `in_use` for a twin key."""
        twin_key, ours = self._twin_key, self._by_twin
        members = [(twin_key(key), to) for old, to in merges.items() for key in (old, to)]
        used = {
            target: Kept(name, True)
            for twin, target in members
            if (name := ours[twin].name if twin in ours else in_use(twin))
        }
        kept = {twin_key(key): Kept(target, False) for key, target in merges.items()}
        kept |= {twin: used[target] for twin, target in members if target in used}
        self._by_twin = kept | ours

    def of(self, name: str) -> Kept | None:
        """Ask only about tags that the blog does not use: it keeps those, twin or not."""
        return self._by_twin.get(self._twin_key(name)) if self._by_twin else None

    def former(self, name: str) -> list[str]:
        """The keys that the blog has renamed to this tag or a twin of it."""
        twin = self._twin_key(name)
        return [old for old, new in self._aliases.items() if self._twin_key(new) == twin]
