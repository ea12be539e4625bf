"""A change to a post's tags, stated so that it spares what others have changed meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from corpus.names import tag_key


@dataclass(frozen=True)
class Edit:
    add: list[str] = field(default_factory=list)
    remove: list[str] = field(default_factory=list)
    rename: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.add or self.remove or self.rename)

    @property
    def respelled(self) -> set[str]:
        """The keys of the tags that only change case."""
        return {tag_key(old) for old, new in self.rename.items() if tag_key(old) == tag_key(new)}

    def apply(self, tags: Sequence[str]) -> list[str]:
        """A renamed tag keeps its place, and new ones follow the old."""
        removed = set(map(tag_key, self.remove))
        renamed = {tag_key(old): new for old, new in self.rename.items()}
        kept = [renamed.get(tag_key(name), name) for name in tags if tag_key(name) not in removed]
        first: dict[str, str] = {}
        for name in [*kept, *self.add]:
            first.setdefault(tag_key(name), name)
        return list(first.values())


def taken_back(tags: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[str]:
    """The tags without the change from `before` to `after`."""
    old, new = ({tag_key(name): name for name in names} for names in (before, after))
    now = {tag_key(name): name for name in tags}
    # A case that was changed in the blog since stays.
    old |= {key: now[key] for key in old.keys() & new.keys() & now.keys() if now[key] != new[key]}
    if now.keys() == new.keys():
        return list(old.values())
    respelled = {new[key]: old[key] for key in old.keys() & new.keys()}
    added = [name for key, name in new.items() if key not in old]
    result = Edit(remove=added, rename=respelled).apply(tags)
    for place, (key, name) in enumerate(old.items()):
        if key not in new and key not in map(tag_key, result):
            result.insert(place, name)
    return result
