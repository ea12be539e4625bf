"""How blogs use each concept, and above all its *tagness*: how often a mention leads to a tag."""

from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, pair_keys, row_numbers, take
from suggestions.engine.best.pairs import Features, totals


@dataclass(frozen=True)
class Usage:
    concepts: Array  # (n,) sorted
    sums: Array  # (n, 7) over blogs, of the columns that `of` lists

    @classmethod
    def of(cls, labels: Sparse, mentions: Sparse, blog_rows: Array) -> "Usage":
        """From two (n_posts, CONCEPT_SPACE) matrices, and the number of each post's blog."""
        tagged = np.diff(labels.indptr) > 0  # An untagged post says nothing about tagness.

        def per_blog(matrix: Sparse) -> tuple[Array, Array]:
            rows = row_numbers(matrix.indptr)
            keys = pair_keys(blog_rows[rows], matrix.indices)[tagged[rows]]
            return np.unique(keys, return_counts=True)

        counted = [per_blog(matrix) for matrix in (labels, mentions, labels * mentions)]
        pairs = np.union1d(counted[0][0], counted[1][0])
        uses, named, both = (take(counts, find(keys, pairs)) for keys, counts in counted)
        share = uses / (10 + np.bincount(blog_rows, tagged)[pairs >> 32])
        # Dividing by the blog's own mentions gives each blog about one vote, however prolific.
        columns = [uses > 0, uses, share, named, both, named / (named + 2), both / (named + 2)]
        concepts, sums = totals(pairs & 0xFFFFFFFF, np.column_stack(columns))
        return cls(concepts.astype(np.int32), sums.astype(np.float32))

    def features(self, concepts: Array) -> Features:
        sums = take(self.sums, find(self.concepts, concepts))
        blogs, uses, share, named, both, named_votes, both_votes = sums.T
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
