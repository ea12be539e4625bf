"""Stored suggestions, held against what has happened since they were stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from django.db.models import Exists, OuterRef

from corpus.aliases import aliases_of
from corpus.models import Blog, Tag, Tagging
from corpus.names import tag_key
from suggestions.asking.fresh_taggings import own_taggings
from suggestions.deciding.bans import never_suggested
from suggestions.deciding.barring import Barred
from suggestions.deciding.rejections import rejections
from suggestions.engine.bans import Bans
from suggestions.engine.kept_names import KeptNames
from suggestions.engine.snapshot import WHOLE_BLOG
from suggestions.engine.snapshot import Tagging as Label
from suggestions.engine.text import analyzer
from suggestions.engine.vocabulary import Taggings
from tagger_site.database import batches


class Screen:
    """A tag stands for its aliases and twins too."""

    def __init__(self, blog: Blog, language: str) -> None:
        self.blog, self.twin_key = blog, analyzer(language).twin_key
        self.aliases = aliases_of(blog)
        self._kept_names = KeptNames(self.aliases.names, self.twin_key)

    def present_name(self, name: str) -> str:
        if renamed := self.aliases.targets.get(tag_key(name)):
            return renamed[1]
        kept = self._kept_names.of(name)
        return kept.name if kept and not self._is_own(name) else name

    def is_banned(self, name: str) -> bool:
        return self._bans.cover(name, self._is_own)

    def _is_own(self, name: str) -> bool:
        return tag_key(name) in self._uses

    def names(self, stored: Iterable[tuple[str, bool]]) -> dict[str, str]:
        """What each of these (name, borrowed) is now called, unless it may not be shown."""
        stored = set(stored)
        borrowed = list({tag_key(name) for name, borrowed in stored if borrowed})
        merges, withdrawn = {}, set(borrowed)
        for keys in batches(borrowed, 10_000):
            for key, target in _still_public(keys):
                withdrawn.discard(key)
                merges[key] = target
        names = {
            name: self.present_name(merges.get(key) or name)
            for name, _ in stored
            if (key := tag_key(name)) not in withdrawn
        }
        return {old: name for old, name in names.items() if not self.is_banned(name)}

    def is_open(self, post: int, name: str) -> bool:
        """The post is there, and has neither got the tag nor refused it."""
        has_it = post in self._having.get(self.twin_key(name), ())
        return post in self._posts and not has_it and post not in self.barred.posts(name)

    def is_used(self, name: str) -> bool:
        return self.twin_key(name) in self._having

    @cached_property
    def barred(self) -> Barred:
        return Barred(rejections(self.blog, self.aliases), self.twin_key, self._commoner)

    def recent_rejections(self) -> list[tuple[int, str]]:
        """But for tags that the post has after all, as when the blogger put one back."""
        if not (recent := self.barred.recent):
            return []
        posts = [post for post, _ in recent]
        present = {(one.post, one.key) for one in self._taggings.on(posts)}
        return [(post, name) for post, name in recent if (post, tag_key(name)) not in present]

    def _commoner(self, name: str, removals: int) -> str | None:
        """The twin of this tag that the blog uses most, if it uses that more and allows it.
        Removals count as uses, or they would turn the usual spelling into the stray one."""
        twin = self._commonest.get(self.twin_key(name), name)
        more = self._uses[tag_key(twin)] > self._uses[tag_key(name)] + removals
        return twin if more and not self.is_banned(twin) else None

    @cached_property
    def never(self) -> list[str]:
        return never_suggested(self.blog, self.aliases)

    @cached_property
    def _bans(self) -> Bans:
        return Bans(self.never, self.twin_key)

    @cached_property
    def _commonest(self) -> dict[str, str]:
        names = Counter(one.name for one in self._labels).most_common()
        return {self.twin_key(name): name for name, _ in reversed(names)}

    @cached_property
    def _having(self) -> dict[str, set[int]]:
        posts = defaultdict(set)
        for one in self._labels:
            posts[self.twin_key(one.name)].add(one.post)
        return dict(posts)

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(one.key for one in self._labels)

    @cached_property
    def _labels(self) -> list[Label]:
        return [one for one in self._taggings if not one.by_reader and one.post != WHOLE_BLOG]

    @cached_property
    def _taggings(self) -> Taggings:
        # The blog may have changed since it was read, while the caller waited for its lock.
        now = Blog.objects.filter(pk=self.blog.pk).values_list("text_revision", "revision")
        for text_revision, revision in now:
            return own_taggings(self.blog.pk, text_revision).at(revision)
        return Taggings()

    @cached_property
    def _posts(self) -> set[int]:
        return set(self.blog.posts.live().values_list("pk", flat=True))


def _still_public(keys: Sequence[str]) -> Iterable[tuple[str, str | None]]:
    """Those that a public tagging gives, each with the tag that the operator has merged it into."""
    public = Tagging.objects.public()
    given = Exists(public.filter(tag=OuterRef("pk")))
    merged = Tag.objects.filter(given, merged_into=OuterRef("pk"))
    tags = Tag.objects.filter(given | Exists(merged), key__in=keys)
    return tags.values_list("key", "merged_into__key")
