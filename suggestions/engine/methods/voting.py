"""What the papers' methods share: they find neighbours, whose tags are votes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.pool import Batch, Neighbours, Pool
from suggestions.engine.snapshot import Query, Result, Suggestion
from suggestions.engine.suggesting import NO_WORDS, distinct, in_batches, ranked
from suggestions.engine.view import BlogView
from suggestions.engine.votes import Candidates, strengths

NO_TAGS = "This method needs tagged posts to learn from. It starts once you have tagged a few."
NOTHING_SIMILAR = "No tagged post or blog resembles this one."
FILTERED = "It finds only tags that are too rare, or are never used with your present ones."
EXHAUSTED = "It finds only tags that you already have or have rejected."
ALONE = "There is no other tagged blog to compare with, so this rests on the blog's own posts."


class VotingMethod(ABC):
    @abstractmethod
    def rank(self, view: BlogView, pool: Pool, batch: Batch) -> tuple[Candidates, Neighbours]:
        """Score tags for each query of the batch, and give the neighbours that they came from."""

    def suggest_posts(self, view: BlogView, queries: Sequence[Query], limit: int) -> list[Result]:
        pool, results = view.posts, []
        for part in in_batches(view, queries):
            batch = view.post_batch(part)
            candidates, found = self.rank(view, pool, batch)
            for number, rows in enumerate(ranked(candidates.queries, candidates.scores, len(part))):
                barred = [*part[number].tags, *part[number].rejected]
                best = distinct(view, _suggestions(view, pool, candidates, rows), barred, limit)
                results.append(
                    Result(best, "" if best else _why_none(pool, batch, found, number, rows))
                )
        return results

    def shortlist(self, result: Result) -> Result:
        return result  # Votes are no probabilities, so the papers' ten are all shown.

    def suggest_blog(
        self, view: BlogView, rejected: Sequence[str] = (), depth: int | None = None
    ) -> Result:
        pool = view.blogs
        own = pool.own_labels
        batch = Batch(pool.added.bags, [own.indices.tolist()], pool.own_rows)
        note = ""
        if not pool.tagged[:-1].any():
            pool, batch, note = view.posts, Batch(batch.bags, batch.tags, np.array([-1])), ALONE
        candidates, found = self.rank(view, pool, batch)
        # The blog is its own nearest neighbour: the tags of its own that were kept get its vote.
        kept = np.isin(own.indices, candidates.tags)
        votes = strengths(own.data[kept], own.data.max(initial=1))
        candidates = candidates.plus(np.zeros(kept.sum()), own.indices[kept], votes)
        [rows] = ranked(candidates.queries, candidates.scores, 1)
        is_own = np.isin(candidates.tags[rows], own.indices)
        rows = rows[np.where(is_own, is_own.cumsum(), (~is_own).cumsum()) <= (depth or len(rows))]
        offered = distinct(view, _suggestions(view, pool, candidates, rows), rejected, None)
        return Result(offered, note if offered else _why_none(pool, batch, found, 0, rows))


def _suggestions(
    view: BlogView, pool: Pool, candidates: Candidates, rows: Array
) -> Iterator[Suggestion]:
    twin_key, names = view.layer.analyzer.twin_key, view.vocabulary.names
    for row in rows.tolist():
        tag = int(candidates.tags[row])
        if tag not in view.own_tags:
            tag = view.own_twins.get(twin_key(names[tag]), tag)
        example = view.post_ids.get(int(candidates.examples[row])) if pool is view.posts else None
        score, votes, own = (
            float(candidates.scores[row]),
            int(candidates.votes[row]),
            tag in view.own_tags,
        )
        name = names[tag] if own else view.style.cased(names[tag])
        yield Suggestion(name, score, votes, example, own, borrowed=not own)


def _why_none(pool: Pool, batch: Batch, found: Neighbours, number: int, rows: Array) -> str:
    if not np.any(np.flatnonzero(pool.tagged) != batch.rows[number]):
        return NO_TAGS
    if not batch.bags[[number]].nnz:
        return NO_WORDS
    if not found.similarities[number].any():
        return NOTHING_SIMILAR
    return EXHAUSTED if len(rows) else FILTERED
