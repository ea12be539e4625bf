"""Where a batch of texts names tags, and where it has phrases that could be new ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suggestions.engine.arrays import Array, pair_keys
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.lexicon import CONCEPT_SPACE, grams_of
from suggestions.engine.best.pairs import group
from suggestions.engine.text import FLAG_BITS, ODD
from suggestions.engine.tokens import Tokens

_PHRASE_WORDS = 3
_OPENING = 40  # Tokens at the start of a text.


@dataclass(frozen=True)
class Occurrences:
    """In runs, one for each pair of query and concept."""

    tokens: Tokens
    keys: Array  # (n_pairs,) sorted
    counts: Array  # (n_pairs,)
    at: Array  # (n_occurrences,) the first token of each
    lengths: Array  # (n_occurrences,)

    @cached_property
    def starts(self) -> Array:
        return np.cumsum(self.counts) - self.counts

    def share(self, flags: Array) -> Array:
        return np.add.reduceat(flags.astype(np.float32), self.starts) / self.counts

    def least(self, values: Array) -> Array:
        return np.minimum.reduceat(values, self.starts)

    def most(self, values: Array) -> Array:
        return np.maximum.reduceat(values, self.starts)

    def fragments(self) -> Array:
        """Pairs that recur, but always beside one same word: half of a name or a Chinese word."""

        def always_beside(places: Array) -> Array:
            terms = (self.tokens.tokens[places] >> FLAG_BITS) * self.tokens.is_content[places]
            least = self.least(terms)
            return (least > 0) & (least == self.most(terms))

        bound = always_beside(self.at - 1) | always_beside(self.at + self.lengths)
        return bound & (self.counts > 1)

    def where(self, keep: Array) -> "Occurrences":
        each = np.repeat(keep, self.counts)
        return Occurrences(
            self.tokens, self.keys[keep], self.counts[keep], self.at[each], self.lengths[each]
        )


def find_occurrences(asked: Asked) -> Occurrences:
    tokens, parts = asked.tokens, []
    phrase = plain = tokens.is_content & (tokens.tokens & ODD == 0)
    for length, grams in enumerate(grams_of(tokens), start=1):
        phrase = phrase[: len(grams)] & plain[length - 1 :] & (length <= _PHRASE_WORDS)
        concepts = np.full(len(grams), -1)
        # A phrase that is nobody's tag is a concept of its own, made of its gram.
        concepts[phrase] = (grams[phrase] >> np.uint64(16)) % np.uint64(CONCEPT_SPACE)
        for lexicon in reversed(asked.seen.lexicons):  # The first lexicon has the last word.
            places, named = lexicon.look_up(grams)
            known = asked.seen.is_known(named)
            concepts[places[known]] = named[known]
        at = np.flatnonzero(concepts >= 0)
        at = at[tokens.posts[at] == tokens.posts[at + length - 1]]
        parts.append((at, np.full(len(at), length), concepts[at]))
    at, lengths, concepts = map(np.concatenate, zip(*parts, strict=True))
    keys, order, starts = group(pair_keys(tokens.posts[at], concepts))
    found = Occurrences(tokens, keys, np.diff(starts, append=len(at)), at[order], lengths[order])
    # Most phrases occur once, deep in the text. Dropping them halves the work.
    notable = (found.counts > 1) | (tokens.places(found.at[starts]) < _OPENING)
    return found.where(asked.seen.is_known(keys & 0xFFFFFFFF) | (notable & ~found.fragments()))
