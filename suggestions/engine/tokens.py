"""Many posts as one array of tokens, and as bags of terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy.sparse as sp

from suggestions.engine.arrays import Array, Sparse, row_numbers, with_values
from suggestions.engine.reading import Reading
from suggestions.engine.text import FLAG_BITS, STOP, TERM_SPACE, analyzer

TITLE_COUNT = 3
# Emphasis, in eighths: a word of the title, and words of the text by their place in it.
_IN_TITLE = 8 * 12
_IN_TEXT = np.round(8 + 20 * np.exp(-np.arange(400) / 80)).astype(np.int64)


@dataclass(frozen=True)
class Tokens:
    """The posts end to end, each as its `Reading` has it."""

    tokens: Array  # (n_tokens,) uint32
    offsets: Array  # (n_posts + 1,)
    title_lengths: Array  # (n_posts,)

    @classmethod
    def of(cls, posts: Iterable[tuple[str, str, str]]) -> "Tokens":
        """Analyse posts given as (language, title, text)."""
        return cls.joined(Reading(analyzer(language), *texts) for language, *texts in posts)

    @classmethod
    def joined(cls, readings: Iterable[Reading]) -> "Tokens":
        encoded, offsets, title_lengths = bytearray(), [0], []
        for one in readings:
            encoded += one.tokens
            title_lengths.append(one.title_length)
            offsets.append(len(encoded) // 4)
        tokens = np.frombuffer(encoded, np.uint32)
        return cls(tokens, np.array(offsets), np.array(title_lengths, np.int64))

    def __len__(self) -> int:
        return len(self.title_lengths)

    @cached_property
    def posts(self) -> Array:
        """(n_tokens,) the post of each token."""
        return row_numbers(self.offsets)

    @cached_property
    def is_content(self) -> Array:
        """(n_tokens,) false for stop words and punctuation."""
        return (self.tokens != 0) & (self.tokens & STOP == 0)

    def places(self, at: Array) -> Array:
        """How far into its post's text each of these tokens is; negative in the title."""
        return at - (self.offsets[:-1] + self.title_lengths)[self.posts[at]]

    def weights(self, at: Array) -> Array:
        """The emphasis of each of these tokens, in eighths."""
        places = self.places(at)
        return np.where(places < 0, _IN_TITLE, _IN_TEXT.take(places, mode="clip"))

    @property
    def bags(self) -> Sparse:
        """(n_posts, TERM_SPACE) term counts, in which a title's words count extra."""
        return self._tallies[0]

    @property
    def emphasis(self) -> Sparse:
        """Like `bags`, with much more weight on the title and the opening."""
        return self._tallies[1]

    @cached_property
    def _tallies(self) -> tuple[Sparse, Sparse]:
        at = np.flatnonzero(self.is_content)
        # Post, term and weight in one integer, so that one plain sort groups them.
        keys = self.posts[at].astype(np.int64) * TERM_SPACE + (self.tokens[at] >> FLAG_BITS)
        keys = np.sort(keys << 7 | self.weights(at))
        keys, weights = keys >> 7, (keys & 127).astype(np.float32)
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        counts = np.where(weights == _IN_TITLE, np.float32(TITLE_COUNT), np.float32(1))
        posts, terms = np.divmod(keys[starts], TERM_SPACE)
        offsets = np.searchsorted(posts, np.arange(len(self) + 1)).astype(np.int32)
        parts = (np.add.reduceat(counts, starts), terms.astype(np.int32), offsets)
        bags = sp.csr_array(parts, shape=(len(self), TERM_SPACE))
        return bags, with_values(bags, np.add.reduceat(weights, starts) / 8)
