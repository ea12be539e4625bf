"""Tags as matrix columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, sparse, with_values
from suggestions.engine.snapshot import Tagging
from suggestions.engine.text import TERM_SPACE, analyzer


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
        spellings: dict[str, str] = {}
        for (key, name), _ in Counter((one.key, one.name) for one in taggings).most_common():
            spellings.setdefault(key, name)
        for key, name in spellings.items():
            self.names[self.add(key, name)] = name

    def labels(self, taggings: Sequence[Tagging], rows: Array, height: int) -> Sparse:
        """(height, n_tags): each tagging's weight in its row, unless that is -1."""
        columns = np.array([self.columns[one.key] for one in taggings], np.int32)
        weights = np.array([one.weight for one in taggings], np.float32)
        placed = rows >= 0
        return sparse(rows[placed], columns[placed], weights[placed], (height, len(self)))

    def post_labels(self, taggings: Sequence[Tagging], post_ids: Array) -> Sparse:
        """(n_posts, n_tags), at most 1 however many sources agree on a tag."""
        rows = find(post_ids, np.array([one.post for one in taggings], np.int64))
        labels = self.labels(taggings, rows, len(post_ids))
        return with_values(labels, labels.data.clip(max=1))

    def blog_labels(self, taggings: Sequence[Tagging], blog_ids: Array) -> Sparse:
        """(n_blogs, n_tags): how often each blog has used each tag."""
        rows = find(blog_ids, np.array([one.blog for one in taggings], np.int64))
        return self.labels(taggings, rows, len(blog_ids))

    def word_bags(self, columns: Array) -> Sparse:
        """(len(columns), TERM_SPACE): the words of these tags, which make up CCA's tag view."""
        # One analyser for every language, so that a tag is the same feature in all blogs.
        words = [analyzer("english").terms(self.keys[column]) for column in columns.tolist()]
        rows = np.repeat(np.arange(len(words)), [len(terms) for terms in words])
        return sparse(
            rows, [term for terms in words for term in terms], 1, (len(words), TERM_SPACE)
        )
