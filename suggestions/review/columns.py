"""Suggestions as a page lists them."""

from dataclasses import dataclass
from functools import cached_property

CONFIDENT = 0.5


@dataclass(frozen=True)
class Offer:
    name: str
    reason: str
    new: bool  # The blog has not used this tag.
    score: float
    words: str  # Where the text names it.
    runner_up: bool = False  # Not worth a look, but one key is quicker than typing it.
    rank: int = 0

    @property
    def percent(self) -> int:
        """Rounded down, as in bulk, so that what reads 50% is confident."""
        return min(max(int(100 * self.score), 1), 99)


@dataclass(frozen=True)
class Column:
    method: str
    title: str
    summary: str
    offers: list[Offer]
    note: str
    chances: bool = False  # Only Best's scores for a post are.

    @cached_property
    def confident(self) -> list[Offer]:
        return [one for one in self.offers if self.chances and one.score >= CONFIDENT]
