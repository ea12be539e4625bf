"""What all methods share: the interface, batching, and the last word on what is offered."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.snapshot import Query, Result, Suggestion
from suggestions.engine.view import BlogView

NO_WORDS = "There is no text to go on."

_MOST_QUERIES = 32
_MOST_SIMILARITIES = 4_000_000  # Bounds the dense (queries × posts) blocks.


class Method(Protocol):
    def suggest_posts(self, view: BlogView, queries: Sequence[Query], limit: int) -> list[Result]:
        """A result for each query, in order, without its present or rejected tags."""

    def shortlist(self, result: Result) -> Result:
        """Only the suggestions that are worth a look."""


class BlogMethod(Protocol):
    def suggest_blog(
        self, view: BlogView, rejected: Sequence[str] = (), depth: int | None = None
    ) -> Result:
        """Every tag that the method keeps for the whole blog, the blog's own among them.
        With a `depth`, it may stop after so many of the blog's own and so many others."""


def in_batches(view: BlogView, queries: Sequence[Query]) -> Iterator[Sequence[Query]]:
    size = min(_MOST_QUERIES, 1 + _MOST_SIMILARITIES // (1 + len(view.posts.blogs)))
    return (queries[start : start + size] for start in range(0, len(queries), size))


def ranked(queries: Array, scores: Array, count: int) -> list[Array]:
    """The candidates' row numbers for each of `count` queries, best first."""
    order = np.lexsort((-scores, queries))
    return np.split(order, np.searchsorted(queries[order], np.arange(1, count)))


def distinct(
    view: BlogView, offered: Iterable[Suggestion], barred: Iterable[str], limit: int | None
) -> list[Suggestion]:
    """The first suggestions that are no twin of a barred name or of one another."""
    twin_key = view.layer.analyzer.twin_key
    seen = set(map(twin_key, barred))

    def unseen() -> Iterator[Suggestion]:
        for one in map(view.renamed, offered):
            twin = twin_key(one.name)
            if one.name and twin not in seen and not view.is_banned(one.name):
                seen.add(twin)
                yield one

    return list(islice(unseen(), limit))
