"""Tags that hold a year. Some are renewed every year, so a post of 2025 is offered `books-2025`
on the evidence for `books-2024`."""

import re

import numpy as np

from suggestions.engine.arrays import Array, find, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.pairs import Features
from suggestions.engine.best.perspective import Perspective

_YEAR = re.compile(r"(?<!\d)(?:199|20\d)\d(?!\d)")
# The share of its posts that a yearly tag has in its year. `Windows Server 2012` outlasts it.
_LEAST_IN_YEAR = 0.8


class YearEvidence:
    def __init__(self, asked: Asked, pairs: Array, unmentioned: Array) -> None:
        self.asked, self._queries = asked, pairs >> 32
        concepts, inverse = np.unique(pairs & 0xFFFFFFFF, return_inverse=True)
        named, yearly = _years_in_names(asked.seen, concepts)
        self._named, self._written = named[inverse], _years(asked.days)
        other_year = self._named != self._written[self._queries]
        self.renewed = yearly[inverse] & other_year & unmentioned & asked.dated[self._queries]

    def name(self, row: int, name: str) -> str:
        """What a candidate with this name is offered as."""
        year = self._written[self._queries[row]]
        return _YEAR.sub(str(year), name, count=1) if self.renewed[row] else name

    def features(self) -> Features:
        written = self._written[self._queries]
        texts = zip(self.asked.queries, map(str, self._written), strict=True)
        in_text = np.array([year in query.title or year in query.text for query, year in texts])
        current = self.renewed | (self._named == written)
        return {
            "current": current,
            "current_in_text": current & in_text[self._queries],
            "renewed": self.renewed,
            "past": (self._named > 0) & (self._named < written) & ~current,
        }


def _years(days: Array) -> Array:
    return days.astype("datetime64[D]").astype("datetime64[Y]").astype(int) + 1970


def _years_in_names(seen: Perspective, concepts: Array) -> tuple[Array, Array]:
    """The year in each concept's name or 0, and whether its posts are of that year."""
    years, yearly = np.zeros(len(concepts), int), np.zeros(len(concepts), bool)
    keys, tags = seen.view.vocabulary.keys, take(seen.live[1], find(seen.live[0], concepts), -1)
    for place, tag in enumerate(tags.tolist()):
        if tag >= 0 and (found := _YEAR.search(keys[tag])):
            years[place] = int(found[0])
            parts = [one.days[one.posts_with(concepts[place])] for one in (seen.own, seen.others)]
            days = np.concatenate(parts)
            in_year = np.count_nonzero(_years(days) == years[place])
            yearly[place] = in_year >= max(_LEAST_IN_YEAR * len(days), 1)
    return years, yearly
