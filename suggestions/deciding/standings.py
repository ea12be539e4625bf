"""Where each tag stands on a post: who gave it, and what the blogger has decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

from django.db.models import Q

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog, Tagging
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from suggestions.deciding.bans import never_suggested
from suggestions.engine.bans import Bans
from suggestions.engine.text import analyzer
from suggestions.models import Decision
from tagger_site.database import batches

Action, Source = Decision.Action, Tagging.Source


@dataclass(slots=True)
class Standing:
    name: str
    verdict: str = Action.UNDONE
    taggings: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))  # by source
    decision: int | None = None  # The last, unless the tag was deleted in the blog since.
    deleted: tuple[int, ...] = ()  # The accepted taggings that were deleted in the blog,
    put_back: tuple[int, ...] = ()  # and the removed ones that were put back there.
    banned: bool = False  # Looked up only where readers' tags await the owner.

    @property
    def authored(self) -> bool:
        return Source.AUTHOR in self.taggings

    @property
    def struck_off(self) -> bool:
        return self.authored and self.verdict == Action.REMOVED

    @property
    def present(self) -> bool:
        return self.verdict == Action.ACCEPTED or (self.authored and not self.struck_off)

    @property
    def settled(self) -> bool:
        """There is nothing to suggest."""
        return self.authored or self.verdict != Action.UNDONE

    @property
    def from_readers(self) -> bool:
        """Readers gave it, and it is on offer to the owner."""
        return Source.READER in self.taggings and not self.settled and not self.banned


Standings: TypeAlias = dict[int | None, dict[str, Standing]]


def standings(
    blog: Blog, post_ids: Sequence[int | None], aliases: Aliases | None = None
) -> Standings:
    """For each post, or with None the whole blog, its tags by key: the author's first, in order."""
    aliases = aliases or aliases_of(blog)
    found = given_tags(blog, post_ids, aliases)
    for where in _selections(blog, post_ids):
        decisions = Decision.objects.filter(where).order_by("pk")
        for post, key, name, pk, action in decisions.values_list(
            "post", "tag__key", "name", "pk", "action"
        ):
            key, name = aliases.resolve(key, name)
            one = found[post].setdefault(key, Standing(name))
            one.decision = pk
            # Merges and imports can overtake a decision. Then the taggings tell the truth.
            if one.verdict != Action.ACCEPTED and not one.struck_off:
                overtaken = action == Action.ACCEPTED or (action == Action.REMOVED and one.authored)
                one.verdict = Action.UNDONE if overtaken else action
    for one in (one for tags in found.values() for one in tags.values()):
        if one.deleted and not one.settled:
            one.verdict, one.decision = Action.REMOVED, None
    _mark_banned_offers(blog, aliases, found.values())
    return found


def given_tags(blog: Blog, post_ids: Sequence[int | None], aliases: Aliases) -> Standings:
    """The standings that taggings alone tell: enough to know what is present or struck off."""
    found: Standings = defaultdict(dict)
    for where in _selections(blog, post_ids):
        taggings = Tagging.objects.filter(where, Q(withdrawn_at=None) | Q(overruled=True))
        rows = taggings.order_by("position", "pk").values_list(
            "post", "tag__key", "name", "pk", "source", "removed", "overruled"
        )
        for post, key, name, pk, source, removed, overruled in sorted(
            rows, key=lambda row: row[4] != "author"
        ):
            key, name = aliases.resolve(key, name)
            if not (one := found[post].get(key)):
                one = found[post][key] = Standing(name)
                if source == Source.AUTHOR:  # Unless one of its spellings turns out to be kept.
                    one.verdict = Action.REMOVED
            if overruled and source == Source.ACCEPTED:
                one.deleted += (pk,)
                continue
            if overruled:
                one.put_back += (pk,)
            one.taggings[source].append(pk)
            if source == Source.ACCEPTED:
                one.verdict = Action.ACCEPTED
            elif source == Source.AUTHOR and not removed:
                one.verdict = Action.UNDONE
    return found


def _mark_banned_offers(blog: Blog, aliases: Aliases, posts: Iterable[dict[str, Standing]]) -> None:
    offers = [one for tags in posts for one in tags.values() if one.from_readers]
    if offers and (never := never_suggested(blog, aliases)):
        from suggestions.asking.snapshots import language_of  # It loads scipy, which is slow.

        bans = Bans(never, analyzer(language_of(blog)).twin_key)
        is_own = cache(lambda name: bool(vocabulary(blog, [tag_key(name)], aliases)))
        for one in offers:
            one.banned = bans.cover(one.name, is_own)


def _selections(blog: Blog, post_ids: Sequence[int | None]) -> Iterator[Q]:
    if None in post_ids:
        yield Q(blog=blog, post=None)
    for batch in batches(list({post for post in post_ids if post})):
        yield Q(post__in=batch)
