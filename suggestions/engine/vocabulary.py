"""Tags as matrix columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, sparse, with_values
from suggestions.engine.snapshot import Tagging
from suggestions.engine.text import TERM_SPACE, analyzer


class Taggings(tuple[Tagging, ...]):
    """They remember their columns, so that a query's cost grows with tags and not with uses."""

    @classmethod
    def of(cls, taggings: Iterable[Tagging]) -> "Taggings":
        return taggings if isinstance(taggings, cls) else cls(taggings)

    def column(self, field: str) -> Iterator[Any]:
        return map(itemgetter(Tagging._fields.index(field)), self)

    def on(self, posts: Sequence[int]) -> list[Tagging]:
        """The blog's own on a few posts, without a walk through all the others."""
        found = map(self.__getitem__, np.flatnonzero(np.isin(self.arrays["post"], posts)))
        return [one for one in found if not one.by_reader]

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The commonest for each key."""
        uses = Counter(zip(self.column("key"), self.column("name"), strict=True))
        spellings: dict[str, str] = {}
        for (key, name), _ in uses.most_common():
            spellings.setdefault(key, name)
        return spellings

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """A tag is its place among the spellings."""
        places = {key: place for place, key in enumerate(self.spellings)}
        return {
            "blog": np.fromiter(self.column("blog"), np.int64),
            "post": np.fromiter(self.column("post"), np.int64),
            "tag": np.fromiter(map(places.__getitem__, self.column("key")), np.int32),
            "weight": np.fromiter(self.column("weight"), np.float32),
        }


@dataclass
class Vocabulary:
    keys: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)

    @cached_property
    def columns(self) -> dict[str, int]:
        return {key: column for column, key in enumerate(self.keys)}

    def __len__(self) -> int:
        return len(self.keys)

    def copy(self) -> "Vocabulary":
        duplicate = Vocabulary(self.keys.copy(), self.names.copy())
        duplicate.columns = self.columns.copy()
        return duplicate

    def add(self, key: str, name: str) -> int:
        """The tag's column, which is new if the tag is."""
        column = self.columns.setdefault(key, len(self.keys))
        if column == len(self.keys):
            self.keys.append(key)
            self.names.append(name)
        return column

    def adopt_spellings(self, taggings: Sequence[Tagging]) -> None:
        """Add these tags, and call each by its commonest spelling among them."""
        for key, name in Taggings.of(taggings).spellings.items():
            self.names[self.add(key, name)] = name

    def post_labels(self, post_ids: Array, *parts: Sequence[Tagging]) -> Sparse:
        """(n_posts, n_tags), at most 1 however many sources agree on a tag."""
        labels = self._labels("post", post_ids, parts)
        return with_values(labels, labels.data.clip(max=1))

    def blog_labels(self, blog_ids: Array, *parts: Sequence[Tagging]) -> Sparse:
        """(n_blogs, n_tags): how often each blog has used each tag."""
        return self._labels("blog", blog_ids, parts)

    def _labels(self, unit: str, ids: Array, parts: Sequence[Sequence[Tagging]]) -> Sparse:
        tables, columns = [Taggings.of(part) for part in parts or [()]], []
        for one in tables:
            known = np.fromiter(map(self.columns.__getitem__, one.spellings), np.int32)
            columns.append(known[one.arrays["tag"]])
        rows = find(ids, np.concatenate([one.arrays[unit] for one in tables]))
        weights, placed = np.concatenate([one.arrays["weight"] for one in tables]), rows >= 0
        shape = (len(ids), len(self))
        return sparse(rows[placed], np.concatenate(columns)[placed], weights[placed], shape)

    def word_bags(self, columns: Array) -> Sparse:
        """(len(columns), TERM_SPACE): the words of these tags, which make up CCA's tag view."""
        # One analyser for every language, so that a tag is the same feature in all blogs.
        words = [analyzer("english").terms(self.keys[column]) for column in columns.tolist()]
        rows = np.repeat(np.arange(len(words)), [len(terms) for terms in words])
        return sparse(
            rows, [term for terms in words for term in terms], 1, (len(words), TERM_SPACE)
        )
