"""Each method's rates, over any selection of outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from django.db.models import Aggregate, Count, F, IntegerField, Q, QuerySet, TextField
from django.db.models.functions import Cast, Coalesce

from corpus.models import Blog
from suggestions.engine.arrays import Array
from suggestions.feedback import intervals, marks
from suggestions.feedback.intervals import Gap, Rate
from suggestions.feedback.models import Outcome

Measure: TypeAlias = Literal["take", "acceptance"]


class _Joined(Aggregate):
    """A column as one text with commas, which is read far quicker than its rows."""

    template = "GROUP_CONCAT(%(expressions)s)"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG(%(expressions)s::text, ',')")


def _numbers(joined: str | None) -> Array:
    return np.fromstring(joined or "", dtype=np.int64, sep=",")


class Design(NamedTuple):
    """Figures from different designs are never added up."""

    blind: bool
    whole: bool

    @property
    def label(self) -> str:
        subjects = "Whole blogs" if self.whole else "Posts"
        return f"{subjects}, {'blind' if self.blind else 'side by side'}"

    def outcomes(self) -> QuerySet[Outcome]:
        # SQLite uses the index for a comparison, but not for IS NOT NULL.
        study = Q(study__gt=0) if self.blind else Q(study=None)
        chosen = Outcome.objects.filter(study, post_key__isnull=self.whole)
        return chosen.exclude(blog__in=Blog.objects.filter(excluded=True))


DESIGNS = [Design(blind, whole) for whole in (False, True) for blind in (True, False)]


class MethodRates(NamedTuple):
    method: str
    take: Rate | None  # Accepted, of those seen on finished posts.
    acceptance: Rate | None  # Accepted, of those accepted or rejected.


@dataclass(frozen=True)
class Sample:
    """Outcomes as arrays, whose last axis has an entry for each, in the order of clusters."""

    totals: dict[str, int]  # Of all that was read, even in a part.
    clusters: Array
    versions: Array
    days: Array
    finished: Array
    letters: Array  # (n_methods, n_ranks, n_outcomes)

    @classmethod
    def of(cls, outcomes: QuerySet[Outcome]) -> "Sample":
        """It clusters by reviewer, or by post if there is only one."""
        several = len(outcomes.values("user").distinct()[:2]) > 1
        found = outcomes.aggregate(
            packed=_Joined("marks"),
            clusters=_Joined(Coalesce("user", 0) if several else Coalesce("post_key", -F("blog"))),
            versions=_Joined(Coalesce("model_version", 0)),
            days=_Joined("day"),
            done=_Joined(Cast("finished", IntegerField())),
            blogs=Count("blog", distinct=True),
            quick=Count("pk", filter=Q(one_key=True)),
        )
        clusters = _numbers(found["clusters"])
        totals = {
            "reviews": len(clusters),
            "reviewers": len(np.unique(clusters)) if several else 1,
            "blogs": found["blogs"],
            "one_key": found["quick"],
        }
        order = np.argsort(clusters, kind="stable")
        versions, days, done = (_numbers(found[one])[order] for one in ("versions", "days", "done"))
        codes = np.array((found["packed"] or "").encode().split(b","), dtype=f"S{marks.WIDTH}")
        letters = codes[order].view(np.uint8).reshape(-1, len(marks.METHODS), marks.RANKS)
        by_method = letters.transpose(1, 2, 0).copy()
        return cls(totals, clusters[order], versions, days, done > 0, by_method)

    def where(self, chosen: Array) -> "Sample":
        rows = np.flatnonzero(chosen)
        arrays = (self.clusters, self.versions, self.days, self.finished, self.letters)
        return Sample(self.totals, *(one.take(rows, axis=-1) for one in arrays))

    @cached_property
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
        sums = np.add.reduceat([hits, trials], self._starts, axis=1, dtype=np.int32)
        return sums[0].astype(float), sums[1].astype(float)

    @cached_property
    def _starts(self) -> Array:
        return np.flatnonzero(np.diff(self.clusters, prepend=self.clusters[:1] - 1))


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
    return bool(letters.max(initial=0) > ord(" "))
