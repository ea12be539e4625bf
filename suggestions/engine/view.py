"""The corpus as one blog may see it now."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
import scipy.sparse as sp

from corpus.names import tag_key
from suggestions.engine.arrays import Array, Sparse, keep_entries, row_numbers, sparse
from suggestions.engine.bans import Bans
from suggestions.engine.house_style import HouseStyle
from suggestions.engine.kept_names import KeptNames
from suggestions.engine.layer import Layer
from suggestions.engine.model import Units
from suggestions.engine.pool import Batch, Pool
from suggestions.engine.snapshot import Query, Suggestion, Tagging, Wishes
from suggestions.engine.tokens import Tokens
from suggestions.engine.vocabulary import Taggings


class BlogView:
    """A model's texts with today's tags. Every tag offered comes from these labels.

    `changed` gives the present public taggings of each other blog that has changed since the
    fit: none for one that is gone or private. So a new tag counts, and a withdrawn one stops
    counting, without a refit. Not for use by several threads: queries add to its vocabulary.
    """

    def __init__(
        self,
        layer: Layer,
        taggings: Sequence[Tagging],
        changed: Mapping[int, Sequence[Tagging]] | None = None,
        wishes: Wishes | None = None,
    ) -> None:
        self.wishes = wishes or Wishes()
        self.layer = layer
        self.model = layer.model
        self.taggings = Taggings.of(taggings)
        changed = {blog: tags for blog, tags in (changed or {}).items() if blog != layer.blog}
        self._replaced = np.array([layer.blog, *changed])
        self._replacements = sorted(map(Taggings.of, filter(None, changed.values())), key=len)
        self.vocabulary = self.model.vocabulary.copy()
        by_readers = list(compress(taggings, self.taggings.column("by_reader")))
        own = self.taggings  # Usually, which spares counting their spellings again.
        if by_readers:
            own = Taggings(one for one in taggings if not one.by_reader)
        for part in (*self._replacements, by_readers, own):
            self.vocabulary.adopt_spellings(part)
        self.own_tags = Counter(map(self.vocabulary.columns.__getitem__, own.column("key")))

    def renamed(self, suggestion: Suggestion) -> Suggestion:
        if suggestion.own or not (kept := self.kept_names.of(suggestion.name)):
            return suggestion
        return replace(suggestion, name=kept.name, own=kept.own, borrowed=False)

    def is_banned(self, name: str) -> bool:
        return self._bans.cover(name, self._is_own)

    def _is_own(self, name: str) -> bool:
        return self.vocabulary.columns.get(tag_key(name)) in self.own_tags

    @cached_property
    def _bans(self) -> Bans:
        return Bans(self.wishes.never, self.layer.analyzer.twin_key)

    @cached_property
    def kept_names(self) -> KeptNames:
        kept = KeptNames(self.wishes.aliases, self.layer.analyzer.twin_key)
        kept.add_merges(self.wishes.merges, self._own_name)
        return kept

    def _own_name(self, twin: str) -> str | None:
        return self.vocabulary.names[self.own_twins[twin]] if twin in self.own_twins else None

    @cached_property
    def own_twins(self) -> dict[str, int]:
        """The blog's most used tag for each twin key."""
        twin_key, names = self.layer.analyzer.twin_key, self.vocabulary.names
        return {twin_key(names[tag]): tag for tag, _ in reversed(self.own_tags.most_common())}

    @cached_property
    def style(self) -> HouseStyle:
        return HouseStyle.of([self.vocabulary.names[tag] for tag in self.own_tags])

    @cached_property
    def post_ids(self) -> dict[int, int]:
        """The id of the blog's post in each of its rows of the pool."""
        return dict(zip(self.layer.rows.tolist(), self.layer.posts.ids.tolist(), strict=True))

    @cached_property
    def posts(self) -> Pool:
        layer, vocabulary = self.layer, self.vocabulary
        others = vocabulary.post_labels(self.model.posts.ids, *self._replacements)
        own = vocabulary.post_labels(layer.posts.ids, self.taggings)
        labels = self._labels(self.model.by_post, others, own, layer.rows, len(layer.added_tokens))
        return Pool(self.model.by_post, layer.added, layer.blog, layer.rows, vocabulary, labels)

    @cached_property
    def blogs(self) -> Pool:
        layer, vocabulary, units = self.layer, self.vocabulary, self.model.by_blog
        others = vocabulary.blog_labels(units.blogs, *self._replacements)
        own = vocabulary.blog_labels(np.array([layer.blog]), self.taggings)
        own_rows = np.array([len(units.blogs)])
        labels = self._labels(units, others, own, own_rows, 1)
        return Pool(units, layer.whole, layer.blog, own_rows, vocabulary, labels)

    def post_batch(self, queries: Sequence[Query]) -> Batch:
        tags = [[self.vocabulary.add(tag_key(name), name) for name in q.tags] for q in queries]
        bags = Tokens.joined(self.layer.read(queries)).bags
        return Batch(bags, tags, self.layer.rows_of(queries))

    def _labels(
        self, units: Units, others: Sparse, own: Sparse, own_rows: Array, added: int
    ) -> Sparse:
        shape = (len(units.blogs) + added, len(self.vocabulary))
        unchanged = ~np.isin(units.blogs, self._replaced)
        fitted = keep_entries(units.labels, unchanged[row_numbers(units.labels.indptr)])
        for part in (fitted, others):
            part.resize(shape)
        placed = sparse(own_rows[row_numbers(own.indptr)], own.indices, own.data, shape)
        return sp.csr_array(fitted + others + placed)
