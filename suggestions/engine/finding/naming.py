"""Where texts name a tag, word for word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.lexicon import MAX_WORDS, Lexicon, grams_by_length, spellings
from suggestions.engine.text import FLAG_BITS, Analyzer
from suggestions.engine.tokens import Tokens, passage

_BEFORE, _AFTER = 10, 16  # Tokens quoted around the name.


class Snippet(NamedTuple):
    before: str
    words: str
    after: str


class Mentions:
    def __init__(self, names: Sequence[str], tokens: Tokens, analyzer: Analyzer) -> None:
        self._tokens, keys = tokens, [name.casefold() for name in names]
        lexicon = Lexicon.of((key, analyzer) for key in keys)
        openings = [term for key in keys for one in spellings(key, analyzer) for term in one[:1]]
        terms = tokens.tokens >> FLAG_BITS
        starts = np.flatnonzero(np.isin(terms, openings, kind="sort"))
        phrases = terms.take(starts + np.arange(MAX_WORDS)[:, None], mode="clip")
        found = [starts[lexicon.look_up(grams[0])[0]] for grams in grams_by_length(phrases)]
        lengths = np.repeat(np.arange(1, len(found) + 1), [len(places) for places in found])
        self._at, first = np.unique(np.concatenate(found), return_index=True)
        self._lengths, self._posts = lengths[first], tokens.posts[self._at]
        self._in_text = tokens.places(self._at) >= 0
        self.emphasis = self._per_text(tokens.weights(self._at) / 8)
        self.in_text = self._per_text(self._in_text)
        self.in_title = self._per_text(~self._in_text) > 0

    def _per_text(self, values: Array) -> Array:
        return np.bincount(self._posts, values, len(self._tokens))


class Naming(Mentions):
    """Mentions that can be quoted."""

    def __init__(
        self, names: Sequence[str], texts: Sequence[tuple[str, str]], analyzer: Analyzer
    ) -> None:
        super().__init__(names, Tokens.of((analyzer.language, *text) for text in texts), analyzer)
        self._texts, self._analyzer = texts, analyzer

    def snippet(self, number: int) -> Snippet | None:
        """The first mention in a text, or failing that in its title."""
        own = np.flatnonzero(self._posts == number)
        if not len(own):
            return None
        mention, tokens = own[self._in_text[own].argmax()], self._tokens
        title, text = self._texts[number]
        border = tokens.offsets[number] + tokens.title_lengths[number]
        start, stop = tokens.offsets[number], border
        if self._in_text[mention]:
            start, stop = border, tokens.offsets[number + 1]
        quote = self._analyzer.quoter(passage(text if self._in_text[mention] else title))
        at, length = int(self._at[mention] - start), int(self._lengths[mention])
        first, end = max(at - _BEFORE, 0), min(at + length + _AFTER, int(stop - start) - 1)
        words = quote(at, length)
        return Snippet(
            "…" * (first > 0)
            + quote(first, at + length - first).removesuffix(words).lstrip(".,;:!?) "),
            words,
            quote(at, end - at).removeprefix(words).rstrip() + "…" * int(end < stop - start - 1),
        )
