"""One way to ask any method about posts or about a whole blog."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.pool import Batch, Neighbours, Pool
from suggestions.engine.snapshot import Query, Result, Suggestion
from suggestions.engine.view import BlogView
from suggestions.engine.votes import Candidates, strengths

_SIMILARITIES_AT_ONCE = 4_000_000  # Bounds the dense (queries × units) block.

NO_TAGS = "There are no other tagged posts to learn from yet. Add a few tags of your own."
NO_WORDS = "There is no text to go on."
NOTHING_SIMILAR = "No tagged post or blog resembles this one."
FILTERED = "The tags of the similar ones are too rare, or are never used with the present tags."
EXHAUSTED = "Every tag of the similar ones is already here or was rejected."
ALONE = "There is no other tagged blog to compare with, so this rests on the blog's own posts."


class Method(Protocol):
    def rank(self, view: BlogView, pool: Pool, batch: Batch) -> tuple[Candidates, Neighbours]:
        """Score tags for each query of the batch, and give the neighbours that they came from."""


def suggest_posts(
    method: Method, view: BlogView, queries: Sequence[Query], limit: int
) -> list[Result]:
    """A result for each query, in order, without its present or rejected tags or their twins."""
    pool, results = view.posts, []
    step = 1 + _SIMILARITIES_AT_ONCE // (1 + len(pool.blogs))
    for start in range(0, len(queries), step):
        part = queries[start : start + step]
        batch = view.post_batch(part)
        candidates, found = method.rank(view, pool, batch)
        for number, (query, rows) in enumerate(
            zip(part, _ranked(candidates, len(part)), strict=True)
        ):
            barred = [*query.tags, *query.rejected]
            offered = _suggestions(view, pool, candidates, rows, barred)
            best = [one for one, _ in zip(offered, range(limit), strict=False)]
            results.append(
                Result(best, "" if best else _why_none(pool, batch, found, number, rows))
            )
    return results


def suggest_blog(method: Method, view: BlogView, rejected: Sequence[str] = ()) -> Result:
    """Every tag that the method keeps for the whole blog, the blog's own among them."""
    pool = view.blogs
    own = pool.own_labels
    batch = Batch(pool.added.bags, [own.indices.tolist()], pool.own_rows)
    note = ""
    if not pool.tagged[:-1].any():
        pool, batch, note = view.posts, Batch(batch.bags, batch.tags, np.array([-1])), ALONE
    candidates, found = method.rank(view, pool, batch)
    # The blog is its own nearest neighbour: the tags of its own that were kept get its vote.
    kept = np.isin(own.indices, candidates.tags)
    votes = strengths(own.data[kept], own.data.max(initial=1))
    candidates = candidates.plus(np.zeros(kept.sum()), own.indices[kept], votes)
    [rows] = _ranked(candidates, 1)
    offered = list(_suggestions(view, pool, candidates, rows, rejected))
    return Result(offered, note if offered else _why_none(pool, batch, found, 0, rows))


def _ranked(candidates: Candidates, count: int) -> list[Array]:
    """The candidates' row numbers for each of `count` queries, best first."""
    order = np.lexsort((-candidates.scores, candidates.queries))
    return np.split(order, np.searchsorted(candidates.queries[order], np.arange(1, count)))


def _suggestions(
    view: BlogView, pool: Pool, candidates: Candidates, rows: Array, barred: Iterable[str]
) -> Iterator[Suggestion]:
    twin_key, names = view.layer.analyzer.twin_key, view.vocabulary.names
    seen = set(map(twin_key, barred))
    for row in rows.tolist():
        tag = int(candidates.tags[row])
        if (twin := twin_key(names[tag])) in seen:
            continue
        seen.add(twin)
        if tag not in view.own_tags:
            tag = view.own_twins.get(twin, tag)
        example = view.post_ids.get(int(candidates.examples[row])) if pool is view.posts else None
        score, votes = float(candidates.scores[row]), int(candidates.votes[row])
        yield Suggestion(names[tag], score, votes, example, tag in view.own_tags)


def _why_none(pool: Pool, batch: Batch, found: Neighbours, number: int, rows: Array) -> str:
    if not np.any(np.flatnonzero(pool.tagged) != batch.rows[number]):
        return NO_TAGS
    if not batch.bags[[number]].nnz:
        return NO_WORDS
    if not found.similarities[number].any():
        return NOTHING_SIMILAR
    return EXHAUSTED if len(rows) else FILTERED
