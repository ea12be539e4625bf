"""Line charts, laid out here and drawn as inline SVG by templates/_chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 384, 10, 196  # Of the plot, in a picture of 400 by 240.
_MOST_LABELS = 6


class Point(NamedTuple):
    value: float
    low: float | None = None  # With `high`, its interval.
    high: float | None = None

    def text(self, value_format: str) -> str:
        value, low, high = (format(one or 0, value_format) for one in self)
        return value if self.high is None else f"{value} ({low} to {high})"


class Series(NamedTuple):
    name: str
    points: Sequence[Point | None]  # One for each label; None where nothing was measured.


@dataclass(frozen=True)
class Chart:
    """The labels are evenly spaced, and the values start at 0, or at 1 if `logarithmic`."""

    title: str
    x_title: str
    labels: Sequence[str]
    series: Sequence[Series]
    value_format: str = ".2f"
    logarithmic: bool = False

    @cached_property
    def _ticks(self) -> list[float]:
        points = [point for one in self.series for point in one.points if point]
        most = max((point.high or point.value for point in points), default=0) or 1
        if self.logarithmic:
            return [10**power for power in range(1 + max(1, ceil(log10(most))))]
        unit = 10.0 ** floor(log10(most / 5))
        step = next(unit * times for times in (1, 2, 5, 10) if 5 * unit * times >= most)
        return [step * n for n in range(1 + next(n for n in count(1) if step * n >= most))]

    def _x(self, place: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (place + 0.5) / len(self.labels), 1)

    def _y(self, value: float) -> float:
        top = self._ticks[-1]
        height = log10(max(value, 1)) / log10(top) if self.logarithmic else value / top
        return round(_BOTTOM - (_BOTTOM - _TOP) * height, 1)

    def y_axis(self) -> list[tuple[float, str]]:
        return [(self._y(tick), format(tick, self.value_format)) for tick in self._ticks]

    def x_axis(self) -> list[tuple[float, str]]:
        room = _MOST_LABELS * (2 if all(len(label) < 4 for label in self.labels) else 1)
        placed = [(self._x(place), label) for place, label in enumerate(self.labels)]
        return placed[:: 1 + (len(placed) - 1) // room] if placed else []

    def lines(self) -> list[list[dict[str, object]]]:
        """Each series' marks, set a little apart so that their intervals do not hide each other."""
        return [
            [
                {
                    "x": round(self._x(place) + 3 * number - 1.5 * (len(self.series) - 1), 1),
                    "y": self._y(point.value),
                    "low": self._y(point.value if point.low is None else point.low),
                    "high": self._y(point.value if point.high is None else point.high),
                    "text": f"{one.name}, {self.labels[place]}: {point.text(self.value_format)}",
                }
                for place, point in enumerate(one.points)
                if point
            ]
            for number, one in enumerate(self.series)
        ]

    def rows(self) -> list[tuple[str, list[str]]]:
        """The same figures, as a table."""
        columns = [
            [one.text(self.value_format) if one else "" for one in points]
            for _, points in self.series
        ]
        return [(label, [one[at] for one in columns]) for at, label in enumerate(self.labels)]
