"""Each method's rates, over any selection of outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from django.db.models import F, QuerySet
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from corpus.models import Blog
from suggestions.engine.arrays import Array
from suggestions.feedback import intervals, marks
from suggestions.feedback.intervals import Gap, Rate
from suggestions.feedback.models import Outcome

Measure: TypeAlias = Literal["take", "acceptance"]
UNITS: dict[str, Combinable] = {
    "reviewers": Coalesce("user", 0),
    "blogs": F("blog"),
    "posts": Coalesce("post_key", -F("blog")),
}


class Design(NamedTuple):
    """Figures from different designs are never added up."""

    blind: bool
    whole: bool

    @property
    def label(self) -> str:
        subjects = "Whole blogs" if self.whole else "Posts"
        return f"{subjects}, {'blind' if self.blind else 'side by side'}"

    def outcomes(self) -> QuerySet[Outcome]:
        chosen = Outcome.objects.filter(study__isnull=not self.blind, post_key__isnull=self.whole)
        return chosen.exclude(blog__in=Blog.objects.filter(excluded=True))


DESIGNS = [Design(blind, whole) for whole in (False, True) for blind in (True, False)]


class MethodRates(NamedTuple):
    method: str
    take: Rate | None  # Accepted, of those seen on finished posts.
    acceptance: Rate | None  # Accepted, of those accepted or rejected.


@dataclass(frozen=True)
class Sample:
    """Outcomes as arrays, whose last axis has an entry for each."""

    unit: str  # What the intervals treat as independent.
    clusters: Array
    versions: Array
    days: Array
    finished: Array
    letters: Array  # (n_methods, n_ranks, n_outcomes)

    @classmethod
    def of(cls, outcomes: QuerySet[Outcome], unit: str = "") -> "Sample":
        """Unless told, it clusters by reviewer, or by post if there is only one."""
        if not unit:
            unit = "reviewers" if len(outcomes.values("user").distinct()[:2]) > 1 else "posts"
        version = Coalesce("model_version", 0)
        rows = outcomes.values_list("marks", UNITS[unit], version, "day", "finished")
        packed, *numbers = list(zip(*rows, strict=True)) or [()] * 5
        owners, versions, days, finished = np.array(numbers, dtype=np.int64)
        clusters = np.unique(owners, return_inverse=True)[1]
        codes = np.array(packed, dtype=f"S{marks.WIDTH}").view(np.uint8)
        letters = codes.reshape(-1, len(marks.METHODS), marks.RANKS)
        return cls(unit, clusters, versions, days, finished > 0, letters.transpose(1, 2, 0).copy())

    def where(self, chosen: Array) -> "Sample":
        rows = np.flatnonzero(chosen)
        arrays = (self.clusters, self.versions, self.days, self.finished, self.letters)
        return Sample(self.unit, *(one.take(rows, axis=-1) for one in arrays))

    @property
    def methods(self) -> list[str]:
        return [name for name, one in zip(marks.METHODS, self.letters, strict=True) if _any(one)]

    @property
    def deepest_rank(self) -> int:
        return max((at + 1 for at in range(marks.RANKS) if _any(self.letters[:, at])), default=0)

    def rates(self) -> list[MethodRates]:
        return [
            MethodRates(method, self.rate("take", method), self.rate("acceptance", method))
            for method in self.methods
        ]

    def rate(self, measure: Measure, method: str, rank: int | None = None) -> Rate | None:
        return intervals.rate(*self._counts(measure, method, rank))

    def gap(self, method: str, other: str) -> Gap | None:
        """How much higher its take rate is than the other's."""
        return intervals.gap(self._counts("take", method), self._counts("take", other))

    def _counts(
        self, measure: Measure, method: str, rank: int | None = None
    ) -> tuple[Array, Array]:
        """The hits and the trials of each cluster."""
        letters = self.letters[marks.METHODS.index(method)]
        letters = letters[rank - 1 : rank] if rank else letters

        def count(letter: str) -> Array:
            return (letters == ord(letter)).sum(axis=0, dtype=np.uint8)

        hits = count(marks.ACCEPTED)
        trials = hits + count(marks.REJECTED)
        if measure == "take":
            hits, trials = hits * self.finished, (trials + count(marks.LEFT)) * self.finished
        return np.bincount(self.clusters, hits), np.bincount(self.clusters, trials)


def by_version(version_ids: Iterable[int]) -> dict[int, dict[Design, list[MethodRates]]]:
    """For each of a few model versions, the designs under which it was judged. A `Rate` prints
    with its interval, as "31% (22% to 41%)"."""
    found: dict[int, dict[Design, list[MethodRates]]] = {pk: {} for pk in version_ids}
    for design in DESIGNS:
        sample = Sample.of(design.outcomes().filter(model_version__in=found))
        for pk in np.unique(sample.versions).tolist():
            found[pk][design] = sample.where(sample.versions == pk).rates()
    return found


def _any(letters: Array) -> bool:
    return bool((letters > ord(" ")).any())
