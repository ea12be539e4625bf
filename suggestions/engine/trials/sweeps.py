"""Varying one setting of a method at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from suggestions.engine.arrays import Array
from suggestions.engine.fit_config import FitConfig
from suggestions.engine.metrics import estimate
from suggestions.engine.trials.findings import SCORE_FORMAT, SYMBOLS, Figure, Proposal
from tagger_site.charts import Chart, Series

STEPS: dict[str, Sequence[float]] = {
    "directions": [3, 5, 10, 25, 50, 100, 200, 300],  # Over two, every correlation is ±1.
    "neighbours": [1, 2, 4, 10, 20, 40, 80],
    "reoccur": [0, 1, 2, 3, 5, 10, 20],
    "cooccur": [0, 1, 2, 3, 5],
}
_TITLES = {
    "directions": "Directions in which texts and tags are compared",
    "neighbours": "Neighbours that lend their tags",
    "reoccur": "Authors who must use a tag",
    "cooccur": "Blogs that must pair it with an author's tag",
}


def varied(method: Any, name: str, steps: Sequence[float]) -> dict[float, Any]:
    """The method at each step of one setting, and as it is."""
    values = sorted({*steps, getattr(method, name)})
    return {value: replace(method, **{name: value}) for value in values}


@dataclass(frozen=True)
class Sweep:
    base: Any
    name: str
    config: FitConfig

    @cached_property
    def methods(self) -> dict[float, Any]:
        steps = STEPS[self.name]
        if self.name == "directions":  # The model has no more than it was fitted with.
            steps = [step for step in steps if step <= self.config.directions]
        return varied(self.base, self.name, steps)

    def figure(
        self, score: Callable[[Any], Mapping[str, Array]], blogs: int, part: str = ""
    ) -> Figure:
        """`score` gives a method's resampled measures, of which the last decides.

        With `part`, a best setting other than the base is proposed for that part.
        """
        scores = {value: score(method) for value, method in self.methods.items()}
        present = getattr(self.base, self.name)
        *others, measure = scores[present]
        series = [
            Series(name, [estimate(one[name]) for one in scores.values()])
            for name in (measure, *others)
        ]
        symbol = SYMBOLS.get(self.name, self.name)
        labels = [f"{value:g}" for value in scores]
        chart = Chart(_TITLES[self.name], symbol, labels, series, SCORE_FORMAT)

        best = max(scores, key=lambda value: (scores[value][measure][0], value == present))
        if best == present:
            return Figure(chart, f"No value beats {symbol}={present:g}.")
        top, base = scores[best][measure], scores[present][measure]
        proposal = Proposal(
            part,
            self.name,
            asdict(self.methods[best]),
            asdict(self.base),
            estimate(top - base),
            blogs,
        )
        caption = (
            f"{symbol}={best:g} scores highest: {measure} is {top[0]:{SCORE_FORMAT}},"
            f" against {base[0]:{SCORE_FORMAT}} at {symbol}={present:g}."
        ) + ("" if proposal.clear else " That may be chance.")
        return Figure(chart, caption, proposal if part else None)
