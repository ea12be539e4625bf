"""The dashboard's tables and charts."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast

from suggestions.engine.methods import METHOD_NAMES
from suggestions.feedback.intervals import Gap, Rate
from suggestions.feedback.rates import Measure, MethodRates, Sample
from suggestions.models import ModelVersion
from tagger_site.charts import Chart, Point, Series

MEASURES: dict[Measure, str] = {"take": "Take rate", "acceptance": "Acceptance rate"}
_MOST_PERIODS = 16

Part: TypeAlias = Callable[[Measure, str], Rate | None]


class Group(NamedTuple):
    """Model versions that were fitted with the same settings."""

    versions: list[int]
    changes: list[str]  # From the settings of the group before.


def titles(sample: Sample) -> list[str]:
    return [METHOD_NAMES[method] for method in sample.methods]


def overall(sample: Sample) -> list[tuple[str, MethodRates, Gap | None]]:
    """Each method, with its distance from the first."""
    first = sample.methods[0]
    return [
        (title, rates, None if rates.method == first else sample.gap(rates.method, first))
        for title, rates in zip(titles(sample), sample.rates(), strict=True)
    ]


def by_rank(sample: Sample) -> list[Chart]:
    ranks = range(1, sample.deepest_rank + 1)
    parts = [(str(at), partial(sample.rate, rank=at)) for at in ranks]
    return _charts(sample, "by rank", "Rank", parts)


def over_time(sample: Sample) -> list[Chart]:
    """In days, weeks or as many weeks as keep the chart readable. Empty periods stay in."""
    first, last = int(sample.days.min()), int(sample.days.max())
    length = 1
    if last - first >= _MOST_PERIODS:
        first -= date.fromordinal(first).weekday()
        length = 7 * (1 + (last - first) // (7 * _MOST_PERIODS))
    style = "{0.day} {0:%b}" if last - first < 365 else "{0:%b %y}"
    periods = (sample.days - first) // length
    parts = [
        (style.format(date.fromordinal(start)), sample.where(periods == number).rate)
        for number, start in enumerate(range(first, last + 1, length))
    ]
    x_title = {1: "Day", 7: "Week"}.get(length, f"Periods of {length // 7} weeks")
    return _charts(sample, "over time", x_title, parts)


def _charts(
    sample: Sample, how: str, x_title: str, parts: Sequence[tuple[str, Part]]
) -> list[Chart]:
    def series(measure: Measure, method: str) -> Series:
        rates = (part(measure, method) for _, part in parts)
        points = [Point(one.value, one.low, one.high) if one else None for one in rates]
        return Series(METHOD_NAMES[method], points)

    labels, methods = [label for label, _ in parts], sample.methods
    return [
        Chart(
            f"{title} {how}",
            x_title,
            labels,
            [series(measure, method) for method in methods],
            ".1%",
        )
        for measure, title in MEASURES.items()
    ]


def by_settings(sample: Sample) -> list[Group]:
    """The newest first. A refit on new decisions gives too few reviews to judge it alone."""
    judged, versions = set(np.unique(sample.versions).tolist()), defaultdict(list)
    rows = ModelVersion.objects.filter(pk__range=(min(judged), max(judged))).order_by("pk")
    for pk, text in rows.values_list("pk", Cast("parameters", TextField())):
        if pk in judged:
            versions[text].append(pk)
    groups, before = [], None
    for text, ids in versions.items():
        settings = {
            f"{part} {name}": value
            for part, values in json.loads(text).items()
            for name, value in values.items()
        }
        changed = [name for name in settings if before and before.get(name) != settings[name]]
        groups.append(Group(ids, [f"{name} = {settings[name]:g}" for name in changed]))
        before = settings
    return groups[::-1]


def of_versions(sample: Sample, versions: Sequence[int]) -> list[tuple[str, list[Rate | None]]]:
    """For each measure, each method's rate."""
    part, methods = sample.where(np.isin(sample.versions, versions)), sample.methods
    return [
        (title, [part.rate(measure, method) for method in methods])
        for measure, title in MEASURES.items()
    ]


def single_versions(sample: Sample) -> list[Group]:
    return [Group([pk], []) for pk in np.unique(sample.versions).tolist()[::-1] if pk]
