"""What Best derives from a blog's texts alone, which outlasts the blog's decisions."""

import threading
from functools import lru_cache

import numpy as np

from suggestions.engine.arrays import Array, find, sparse, stacked_rows, take, unit_length
from suggestions.engine.best.lexicon import Lexicon, mentioned
from suggestions.engine.best.sketches import Sketches
from suggestions.engine.layer import Layer
from suggestions.engine.terms import Postings
from suggestions.engine.word_vectors import embed


class OwnTexts:
    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.sketches = Sketches.of(layer.added_tokens, layer.added.indexes)
        bags = stacked_rows(layer.model.bags, layer.added.bags, layer.rows)
        self._terms, self._holders = np.unique(bags.indices, return_counts=True)
        self.by_category: dict[str, list[int]] = {}  # The places of its posts.
        for place, post in enumerate(layer.posts.ids.tolist()):
            for name in layer.categories.get(post, ()):
                self.by_category.setdefault(name, []).append(place)
        self.lengths = bags.sum(axis=1)
        knowledge = layer.model.knowledge
        fitted = knowledge.sketches.vectors
        meanings = embed(stacked_rows(fitted, self.sketches.vectors, layer.rows))
        # What all of a blog's posts share tells none of them apart.
        self.usual_meaning = meanings.sum(axis=0) / (len(meanings) + 5)
        self.meanings = unit_length(meanings - self.usual_meaning)
        added = mentioned(layer.added_tokens, knowledge.lexicon)
        self._known_mentions = Postings.of(stacked_rows(knowledge.mentions, added, layer.rows))
        self._added_mentions = sparse([], [], [], added.shape)
        self._sought: set[str] = set()
        self._lock = threading.Lock()
        self.new_tags = lru_cache(maxsize=1)(self._new_tags)

    def holders(self, terms: Array) -> Array:
        """How many of the blog's posts hold each term."""
        return take(self._holders, find(self._terms, terms))

    def _new_tags(self, keys: frozenset[str]) -> tuple[Lexicon, list[Postings]]:
        """A lexicon of tags that the model lacks, and where the posts name those and the model's.
        The new ones are sought only in posts that the model lacks too."""
        layer = self.layer
        lexicon = Lexicon.of((key, layer.analyzer) for key in sorted(keys))
        with self._lock:
            if unsought := sorted(keys - self._sought):
                found = mentioned(
                    layer.added_tokens, Lexicon.of((key, layer.analyzer) for key in unsought)
                )
                self._added_mentions = self._added_mentions.maximum(found)
                self._sought |= keys
            nothing = sparse([], [], [], layer.model.knowledge.mentions.shape)
            new = Postings.of(stacked_rows(nothing, self._added_mentions, layer.rows))
        return lexicon, [self._known_mentions, new]


def own_texts(layer: Layer) -> OwnTexts:
    if OwnTexts not in layer.derived:
        layer.derived[OwnTexts] = OwnTexts(layer)
    return layer.derived[OwnTexts]
