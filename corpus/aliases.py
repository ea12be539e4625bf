"""What each tag is called in a blog, once its renames and merges are applied."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from corpus.models import Blog, Rename
from corpus.names import tag_key
from tagger_site.database import batches


@dataclass
class Aliases:
    targets: dict[str, tuple[str, str]] = field(default_factory=dict)  # key → (key, name)

    @property
    def names(self) -> dict[str, str]:
        return {key: name for key, (_, name) in self.targets.items()}

    def resolve(self, key: str, name: str) -> tuple[str, str]:
        return self.targets.get(key) or (key, name)

    def of_name(self, name: str) -> tuple[str, str]:
        return self.resolve(tag_key(name), name)

    def keys_of(self, key: str) -> set[str]:
        """The stored keys that stand for this tag."""
        return {old for old in (key, *self.targets) if self.resolve(old, "")[0] == key}

    def rename(self, keys: list[str], name: str) -> None:
        """A name that was merged into a third tag still means that tag."""
        moving = {self.resolve(key, "")[0] for key in keys}
        target = (tag_key(name), name)
        if (present := self.resolve(*target))[0] not in (target[0], *moving):
            target = present
        moving.add(target[0])
        renamed = [old for old, (key, _) in self.targets.items() if key in moving]
        self.targets.update(dict.fromkeys([*moving, *renamed], target))


def aliases_by_blog(blog_ids: Iterable[int]) -> dict[int, Aliases]:
    found: dict[int, Aliases] = defaultdict(Aliases)
    for batch in batches(list(blog_ids)):
        renames = Rename.objects.filter(blog__in=batch, undone=False).order_by("pk")
        for blog, keys, name in renames.values_list("blog", "keys", "name"):
            found[blog].rename(keys, name)
    return found


def aliases_of(blog: Blog) -> Aliases:
    return aliases_by_blog([blog.pk])[blog.pk]
