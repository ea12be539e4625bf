"""A blog's own tags as they now stand: renamed, merged, and without those struck off."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog, Tagging
from corpus.names import distinct_names, tag_key

_MOST_TYPED = 100
_MOST_LOOKED_UP = 100  # For more keys than this, the whole blog is read.


@dataclass
class Term:
    """One tag of a blog."""

    spellings: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))  # to posts

    @property
    def name(self) -> str:
        """The commonest spelling."""
        return min(self.spellings, key=lambda name: (-len(self.spellings[name]), name))

    @property
    def posts(self) -> set[int]:
        return set().union(*self.spellings.values())


def vocabulary(
    blog: Blog, keys: Collection[str] | None = None, aliases: Aliases | None = None
) -> dict[str, Term]:
    """By key, the most used first; with `keys`, only those. Readers' tags are not the blog's."""
    aliases, terms = aliases or aliases_of(blog), defaultdict[str, Term](Term)
    taggings = Tagging.objects.live().filter(blog=blog, post__isnull=False)
    if keys is not None and len(keys) <= _MOST_LOOKED_UP:
        taggings = taggings.filter(tag__key__in=set().union(*map(aliases.keys_of, keys)))
    rows = taggings.exclude(source=Tagging.Source.READER).values_list("tag__key", "name", "post")
    for key, name, post in rows:
        key, name = aliases.resolve(key, name)
        terms[key].spellings[name].add(post)
    uses = Counter({key: len(terms[key].posts) for key in sorted(terms)})
    return {key: terms[key] for key, _ in uses.most_common() if keys is None or key in keys}


def typed_names(blog: Blog, text: str) -> tuple[str, ...]:
    """Commas separate tags, as in blog editors, except in quotes or in one of the blog's."""
    if quoted := re.fullmatch(r'["“]([^"“”]*[,，、][^"“”]*)["”]?', text.strip()):
        return (quoted[1].strip(),)
    names = distinct_names(re.split("[,，、]", text)[:_MOST_TYPED])
    return (text,) if len(names) > 1 and vocabulary(blog, [tag_key(text)]) else names or ("",)
