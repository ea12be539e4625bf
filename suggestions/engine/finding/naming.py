"""Where texts name a tag, word for word."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.lexicon import MAX_WORDS, Lexicon, grams_by_length, spellings
from suggestions.engine.reading import Reading
from suggestions.engine.text import FLAG_BITS, Analyzer
from suggestions.engine.tokens import Tokens

_BEFORE, _AFTER = 10, 16  # Tokens quoted around the name.
_LETTER = r"[^\W_\u3040-\u9fff]"  # But not Chinese or Japanese, which need no space around a word.


class Snippet(NamedTuple):
    before: str
    words: str
    after: str


def is_acronym(name: str, analyzer: Analyzer) -> bool:
    """One that only its capitals tell from a stop word, such as `IT` or `WHO`."""
    return name.isupper() and name.isalpha() and not analyzer.terms(name)


def whole_word(name: str, flags: int = 0) -> re.Pattern[str]:
    # The name comes first, so that the search can skip to it.
    return re.compile(rf"{name}(?!{_LETTER})(?<!{_LETTER}{name})", flags)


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
        acronyms = [name for name in names if is_acronym(name, analyzer)]
        masked = ((_masked(title, acronyms), _masked(text, acronyms)) for title, text in texts)
        super().__init__(names, Tokens.of((analyzer.language, *one) for one in masked), analyzer)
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
        quote = Reading(self._analyzer, text if self._in_text[mention] else title, "").quote
        at, length = int(self._at[mention] - start), int(self._lengths[mention])
        first, end = max(at - _BEFORE, 0), min(at + length + _AFTER, int(stop - start) - 1)
        words = quote(at, length)
        return Snippet(
            "…" * (first > 0)
            + quote(first, at + length - first).removesuffix(words).lstrip(".,;:!?) "),
            words,
            quote(at, end - at).removeprefix(words).rstrip() + "…" * int(end < stop - start - 1),
        )


def _masked(text: str, acronyms: Sequence[str]) -> str:
    """With another word wherever an acronym's letters are an ordinary one."""
    for name in acronyms:
        text = whole_word(name, re.I).sub(lambda one: one[0] if one[0].isupper() else "xx", text)
    return text
