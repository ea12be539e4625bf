"""Which of the logged showings and decisions are evidence about a method."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple, TypeAlias

from django.db.models import Q

from corpus.aliases import Aliases
from corpus.models import Blog
from suggestions.models import Decision, Showing

Ranks: TypeAlias = dict[str, int]  # By method.

_VERDICTS = (Decision.Action.ACCEPTED, Decision.Action.REJECTED)
_NEVER = datetime.max.replace(tzinfo=UTC)


class Judgement(NamedTuple):
    showing: Showing
    ranks: Ranks  # In the lists where the blogger saw the tag.
    decision: Decision | None  # None if it was left alone.


@dataclass
class Trail:
    """The log of one post or whole blog, oldest first."""

    aliases: Aliases
    showings: dict[int, Showing] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)

    def in_force(self) -> dict[str, Decision]:
        """By tag. A decision that an undo brought back is in force itself."""
        standing: dict[str, list[Decision]] = defaultdict(list)
        for one in self.decisions:
            earlier = standing[self.aliases.of_name(one.name)[0]]
            restores = one.way == Decision.Way.RESTORED and len(earlier) > 1
            earlier.append(earlier[-2] if restores and earlier[-2].action == one.action else one)
        return {key: earlier[-1] for key, earlier in standing.items()}

    def judgements(self) -> Iterator[Judgement]:
        """A blind choice never counts as a side-by-side one, nor the reverse."""
        open_ones = {pk: one for pk, one in self.showings.items() if not one.study_id}
        yield from Trail(self.aliases, open_ones, self.decisions)._judgements()
        blind = {
            pk: one
            for pk, one in self.showings.items()
            if one.study_id and one.created_at < self._unblinded_at
        }
        decisions = [one for one in self.decisions if one.created_at < self._unblinded_at]
        yield from Trail(self.aliases, blind, decisions)._judgements()

    @property
    def is_blind(self) -> bool:
        return self._unblinded_at == _NEVER

    def is_finished(self, showing: Showing) -> bool:
        end = self._unblinded_at if showing.study_id else _NEVER
        return bool(showing.finished_at and showing.finished_at < end)

    @cached_property
    def _unblinded_at(self) -> datetime:
        """When the methods' suggestions were first seen or acted on outside a study's page. The
        blind review stays as it was then, since what is done later favours Best."""
        shown = [one.created_at for one in self.showings.values() if not one.study_id]
        decided = [
            one.created_at
            for one in self.decisions
            if not one.showing_id and one.action in _VERDICTS and one.way != Decision.Way.RESTORED
        ]
        return min(shown + decided, default=_NEVER)

    def _judgements(self) -> Iterator[Judgement]:
        """One for each tag that was seen, however often: where it was decided, or first seen."""
        sightings: dict[str, dict[int, Ranks]] = defaultdict(lambda: defaultdict(dict))
        for showing in self.showings.values():
            for method, rank, name in _seen(showing):
                sightings[self.aliases.of_name(name)[0]][showing.pk].setdefault(method, rank)
        in_force = self.in_force()
        for key, ranks in sightings.items():
            decision = in_force.get(key)
            if not decision or decision.action == Decision.Action.UNDONE:
                first = next(iter(ranks))
                yield Judgement(self.showings[first], ranks[first], None)
            elif showing_id := self._place_of(decision, list(ranks)):
                yield Judgement(self.showings[showing_id], ranks[showing_id], decision)

    def _place_of(self, decision: Decision, seen_in: list[int]) -> int | None:
        """After a reload a decided tag is no longer listed, yet the blogger may reconsider."""
        made_in = self.showings.get(decision.showing_id or 0)
        if not made_in or decision.action == Decision.Action.REMOVED:
            return None
        if made_in.pk in seen_in:
            return made_in.pk
        return next((pk for pk in seen_in if self.showings[pk].study_id == made_in.study_id), None)


def _about(blog: Blog, posts: Sequence[int | None]) -> Q:
    """Rows on a batch of the blog's posts, with None for the whole blog."""
    where = Q(post__in=[post for post in posts if post])
    return where | Q(blog=blog, post=None) if None in posts else where


def trails(
    blog: Blog, posts: Sequence[int | None], aliases: Aliases, *, only_shown: bool = False
) -> dict[int | None, Trail]:
    found: dict[int | None, Trail] = defaultdict(lambda: Trail(aliases))
    for showing in Showing.objects.filter(_about(blog, posts)).order_by("pk"):
        found[showing.post_id].showings[showing.pk] = showing
    where = _about(blog, list(found) if only_shown else posts)
    for decision in Decision.objects.filter(where).order_by("pk"):
        found[decision.post_id].decisions.append(decision)
    return found


def _seen(showing: Showing) -> Iterator[tuple[str, int, str]]:
    """(method, rank, name) of each suggestion that was in view and up for judgement."""
    pooled = {showing.pool[place - 1] for place in showing.seen.get(Showing.POOL, ())}
    for method, offers in showing.offers.items():
        places = set(showing.seen.get(method, ())).difference(showing.uncounted.get(method, ()))
        for rank, (name, _) in enumerate(offers, start=1):
            if rank in places or name in pooled:
                yield method, rank, name
