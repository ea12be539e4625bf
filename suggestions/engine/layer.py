"""A blog's own posts laid over a model. It stays valid while only tags change."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, sparse, stacked_rows, standardise, take
from suggestions.engine.model import Model, Units
from suggestions.engine.reading import Reading
from suggestions.engine.snapshot import Query, Snapshot
from suggestions.engine.terms import TermIndex, mix_bags
from suggestions.engine.text import analyzer
from suggestions.engine.tokens import Tokens


class Added:
    """Units that the model lacks, folded into its spaces."""

    def __init__(self, units: Units, bags: Sparse) -> None:
        self.units = units
        self.bags = bags

    @cached_property
    def index(self) -> TermIndex:
        return TermIndex.of(self.bags, beside=self.units.index)

    @property
    def indexes(self) -> tuple[TermIndex, TermIndex]:
        """The model's and ours, which together cover every row."""
        return self.units.index, self.index

    @cached_property
    def lsa_rows(self) -> Array:
        return standardise(self.units.text_space.project(self.bags))


class Layer:
    """Only the posts that are private, new or edited are read; the model has the others."""

    def __init__(self, model: Model, blog: int, own: Snapshot, language: str = "") -> None:
        self.model = model
        self.blog = blog
        self.derived: dict[object, Any] = {}  # Methods keep here what lasts as long as the layer.
        self.posts, self.categories, self.read_texts = own.posts, own.categories, own.read_texts
        self.blog_row = int(find(model.by_blog.blogs, np.array([blog]))[0])

        rows = find(model.posts.ids, own.posts.ids)
        self.fitted = (rows >= 0) & (take(model.posts.digests, rows) == own.posts.digests)
        if self.fitted.any():
            language = model.languages[self.blog_row]
        self.analyzer = analyzer(language or own.language(blog))

        texts = own.read_texts(own.posts.ids[~self.fitted].tolist())
        self.added_tokens = Tokens.of((self.analyzer.language, *text) for text in texts)
        self.added = Added(model.by_post, self.added_tokens.bags)
        rows[~self.fitted] = len(model.posts) + np.arange(len(self.added_tokens))
        self.rows = rows  # Of each own post, among the model's rows and then the added ones.

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        return [Reading(self.analyzer, query.title, query.text) for query in queries]

    def rows_of(self, queries: Sequence[Query]) -> Array:
        """The row of each query that is one of the blog's posts, else -1."""
        ids = np.array([-1 if query.post is None else query.post for query in queries])
        return take(self.rows, find(self.posts.ids, ids), -1)

    @cached_property
    def whole(self) -> Added:
        """The blog as one unit."""
        bags = stacked_rows(self.model.bags, self.added.bags, self.rows)
        count = len(self.posts)
        everything = sparse(np.zeros(count), np.arange(count), 1, (1, count))
        return Added(self.model.by_blog, mix_bags(everything, bags))
