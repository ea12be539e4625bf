"""Tags that hold a year. Some are renewed every year, so a post of 2025 is offered `books-2025`
on the evidence for `books-2024`."""

import re

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.pairs import Features
from suggestions.engine.best.perspective import Perspective

_YEAR = re.compile(r"(?<!\d)(?:199|20\d)\d(?!\d)")
_ONE_NUMBER = re.compile(r"\D*\d+\D*")  # `CVE-2021-44228` is no yearly tag.
# The share of its posts that a yearly tag has in its year. `Windows Server 2012` outlasts it.
_LEAST_IN_YEAR = 0.8


class YearEvidence:
    def __init__(self, asked: Asked, found: Candidates, unmentioned: Array) -> None:
        queries = found.queries
        tags, first, inverse = np.unique(found.tags, return_index=True, return_inverse=True)
        facts = np.zeros((len(tags), 3), int)
        for place, tag in enumerate(tags.tolist()):
            if tag >= 0 and (year := _YEAR.search(asked.seen.view.vocabulary.keys[tag])):
                facts[place] = _facts(asked.seen, found.concepts[first[place]], year)
        self._named, yearly, recurs = facts[inverse].T
        years = _years(asked.days)
        texts = zip(asked.queries, map(str, years), strict=True)
        in_text = np.array([year in query.title or year in query.text for query, year in texts])
        self._written, self._in_text = years[queries], in_text[queries]
        # One edition may be a product, such as `Office 2021`, so then the text must name the year.
        wanted = (yearly > 0) & ((recurs > 0) | self._in_text) & unmentioned
        self.renewed = wanted & (self._named != self._written) & asked.dated[queries]

    def name(self, row: int, name: str) -> str:
        """What a renewed candidate with this name is offered as."""
        return _YEAR.sub(str(self._written[row]), name)

    def features(self) -> Features:
        current = self.renewed | (self._named == self._written)
        return {
            "current": current,
            "current_in_text": current & self._in_text,
            "renewed": self.renewed,
            "past": (self._named > 0) & (self._named < self._written) & ~current,
        }


def _years(days: Array) -> Array:
    return days.astype("datetime64[D]").astype("datetime64[Y]").astype(int) + 1970


def _facts(seen: Perspective, concept: int, found: re.Match[str]) -> tuple[int, bool, bool]:
    """The year in a tag's key, whether it may be renewed, and whether it has been before."""
    view, key, year = seen.view, found.string, int(found[0])
    own, others = seen.own.posts_with(concept), seen.others.posts_with(concept)
    years = _years(np.concatenate([seen.own.days[own], seen.others.days[others]]))
    of_its_year = np.count_nonzero(years == year) >= max(_LEAST_IN_YEAR * len(years), 1)
    # Erasing an account could not find a renewed form of a name that was theirs alone.
    shared = len(own) or len(set(view.posts.blogs[seen.others.rows[others]].tolist())) > 1
    yearly = of_its_year and shared and _ONE_NUMBER.fullmatch(key) and not view.is_banned(key)
    editions = (_YEAR.sub(str(year + step), key) for step in (-1, 1))
    return year, bool(yearly), any(one in view.vocabulary.columns for one in editions)
