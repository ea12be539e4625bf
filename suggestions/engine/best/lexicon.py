"""Finding tags' names in text.

A *concept* is a tag together with its near twins, known by a hash of their twin key. A *gram*
is a hash of up to four consecutive terms.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np

from suggestions.engine.arrays import Array, Sparse, find, sparse, take
from suggestions.engine.text import FILLER, FLAG_BITS, Analyzer
from suggestions.engine.tokens import Tokens

CONCEPT_SPACE = 2**31 - 1
MAX_WORDS = 4
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_SHIFT = np.uint64(64 - 20)


def concept_of(name: str, analyzer: Analyzer) -> int:
    return crc32(analyzer.twin_key(name).encode()) % CONCEPT_SPACE


def grams_by_length(terms: Array) -> Iterator[Array]:
    """For 1 to MAX_WORDS words, the gram that starts at each place along the first axis."""
    terms = terms.astype(np.uint64) + np.uint64(1)
    grams = np.zeros_like(terms)
    for extra in range(MAX_WORDS):
        following = terms[extra:]
        grams = (grams[: len(following)] + following) * _MIXER
        yield grams


def grams_of(tokens: Tokens) -> Iterator[Array]:
    """The same for a text, with 0 for a filler word on its own."""
    grams = grams_by_length(tokens.tokens >> FLAG_BITS)
    yield next(grams) * (tokens.tokens & FILLER != FILLER)
    yield from grams


def spellings(name: str, analyzer: Analyzer) -> Iterator[list[int]]:
    """The name's terms; then, since people differ on spaces, with one fewer or one more; then
    those of its equivalents."""
    texts = [name]
    words = name.replace("-", " ").replace("_", " ").replace(".", " ").split()
    if len(words) > 1:
        texts.append("".join(words))
    elif name.isascii() and name.isalnum() and 4 < len(name) < 25:
        halves = ((name[:cut], name[cut:]) for cut in range(2, len(name) - 1))
        texts += [" ".join(two) for two in halves if analyzer.stop_words.isdisjoint(two)]
    for text in [*texts, *analyzer.equivalents(name)]:
        terms = [token >> FLAG_BITS for token in array("I", analyzer.encode(text))]
        words_at = [at for at, term in enumerate(terms) if term]
        yield terms[words_at[0] : words_at[-1] + 1][:MAX_WORDS] if words_at else []


@dataclass(frozen=True)
class Lexicon:
    concepts: Array  # (n_concepts,) sorted
    words: Array  # (n_concepts, MAX_WORDS) the terms of a name for each, padded with 0
    grams: Array  # (n_grams,) sorted
    meanings: Array  # (n_grams,) the concept that each gram names

    @classmethod
    def of(cls, names: Iterable[tuple[str, Analyzer]]) -> "Lexicon":
        """From tags' keys, each with the analyser of a blog that uses it."""
        rows = [
            (rank, concept_of(name, analyzer), len(terms), *terms, *[0] * (MAX_WORDS - len(terms)))
            for name, analyzer in names
            for rank, terms in enumerate(spellings(name, analyzer))
        ]
        table = np.array(rows, np.int64).reshape(-1, 3 + MAX_WORDS)
        table = table[np.argsort(table[:, 0], kind="stable")]  # Real names before their variants.
        concepts, lengths, words = table[:, 1].astype(np.int32), table[:, 2], table[:, 3:]
        by_length = np.stack([grams[0] for grams in grams_by_length(words.T)])
        named = np.flatnonzero(lengths)
        grams, first_gram = np.unique(by_length[lengths[named] - 1, named], return_index=True)
        distinct, first = np.unique(concepts, return_index=True)
        return cls(distinct, words[first].astype(np.int32), grams, concepts[named[first_gram]])

    @cached_property
    def _sieve(self) -> Array:
        # Most grams name nothing. One look in a table rules them out without a binary search.
        sieve = np.zeros(2**20, bool)
        sieve[self.grams >> _SIEVE_SHIFT] = True
        return sieve

    def look_up(self, grams: Array) -> tuple[Array, Array]:
        """The places of the grams that name a concept, and those concepts."""
        if not len(self.grams):
            return np.zeros(0, np.int64), self.meanings
        maybe = np.flatnonzero(self._sieve[(grams >> _SIEVE_SHIFT).view(np.int64)])
        at = find(self.grams, grams[maybe])
        return maybe[at >= 0], self.meanings[at[at >= 0]]


def mentioned(tokens: Tokens, lexicon: Lexicon) -> Sparse:
    """(n_posts, CONCEPT_SPACE): how much emphasis each post gives to each concept's name."""
    found = map(lexicon.look_up, grams_of(tokens))
    places, concepts = map(np.concatenate, zip(*found, strict=True))
    emphasis = tokens.weights(places) / 8
    return sparse(tokens.posts[places], concepts, emphasis, (len(tokens), CONCEPT_SPACE))


def words_of(concepts: Array, lexicons: Sequence[Lexicon]) -> Array:
    """(n, MAX_WORDS) terms of the concepts' names; zeros for one that no lexicon has."""
    words = np.zeros((len(concepts), MAX_WORDS), np.int32)
    for lexicon in lexicons:
        known = take(lexicon.words, find(lexicon.concepts, concepts))
        words = np.where(words[:, :1] > 0, words, known)
    return words
