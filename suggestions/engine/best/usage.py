"""How blogs use each concept, and above all its *tagness*: how often a mention leads to a tag."""

from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, pair_keys, row_numbers, take
from suggestions.engine.best.pairs import Features, totals


@dataclass(frozen=True)
class Usage:
    """Sums over blogs, so that one blog's part can be taken out again."""

    concepts: Array  # (n,) sorted
    sums: Array  # (n, 7), as `by_blog` lists them

    def at(self, concepts: Array) -> Array:
        return take(self.sums, find(self.concepts, concepts))


def by_blog(labels: Sparse, mentions: Sparse, blog_rows: Array) -> tuple[Array, Array]:
    """The keys of (blog, concept) pairs, and each pair's part of `Usage.sums`."""
    tagged = np.diff(labels.indptr) > 0  # An untagged post says nothing about tagness.

    def keys(matrix: Sparse) -> Array:
        rows = row_numbers(matrix.indptr)
        return pair_keys(blog_rows[rows], matrix.indices)[tagged[rows]]

    counted = [
        np.unique(keys(one), return_counts=True) for one in (labels, mentions, labels * mentions)
    ]
    pairs = np.union1d(counted[0][0], counted[1][0])
    uses, named, both = (take(counts, find(found, pairs)) for found, counts in counted)
    share = uses / (10 + np.bincount(blog_rows, tagged)[pairs >> 32]) if len(pairs) else uses
    # Dividing by the blog's own mentions gives each blog about one vote, however prolific.
    columns = [uses > 0, uses, share, named, both, named / (named + 2), both / (named + 2)]
    return pairs, np.column_stack(columns).astype(np.float32)


def overall(pairs: Array, parts: Array) -> Usage:
    concepts, sums = totals(pairs & 0xFFFFFFFF, parts)
    return Usage(concepts.astype(np.int32), sums)


def describe(sums: Array) -> Features:
    blogs, uses, share, named, both, named_votes, both_votes = sums.clip(min=0).T
    return {
        "blogs": np.log1p(blogs),
        "uses": np.log1p(uses),
        "share": np.sqrt(share),
        "mentions": np.log1p(named),
        "mentioning_blogs": np.log1p(named_votes),
        "tagness": np.sqrt((both + 0.05) / (named + 3)),
        "tagness_by_blog": np.sqrt((both_votes + 0.02) / (named_votes + 1)),
        "literal": (both + 0.5) / (uses + 1),  # Whether posts with the tag tend to name it.
    }
