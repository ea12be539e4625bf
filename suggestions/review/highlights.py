"""Where a post names a tag, for marking the words on the page."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

import regex

from suggestions.engine.reading import MAX_TEXT_LENGTH
from suggestions.engine.text import Analyzer, normalise, word_spans

_MOST_MARKS = 200
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Thai}]")
Mark = tuple[int, int, int]  # The passage, and the start and end in it, in code points.


def paragraphs(text: str) -> list[str]:
    """A browser would change carriage returns and nulls, and so shift the places."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return [paragraph for paragraph in text.split("\n\n") if paragraph.strip()]


def find_marks(analyzer: Analyzer, passages: Sequence[str], names: Sequence[str]) -> list[Mark]:
    """Whole words in any inflection, in order and without overlaps."""
    return list(islice(_marks(analyzer, passages, list(map(normalise, names))), _MOST_MARKS))


def _marks(analyzer: Analyzer, passages: Sequence[str], names: list[str]) -> Iterator[Mark]:
    literals = [regex.escape(name) for name in names if _UNSPACED.search(name)]
    phrases = [
        [analyzer.stem(name[start:end]) for start, end in word_spans(name) if start < end]
        for name in names
        if not _UNSPACED.search(name)
    ]
    unread = MAX_TEXT_LENGTH
    for number, passage in enumerate(passages):
        text = "".join(map(_plain, passage[:unread]))
        unread -= len(text)
        spans = word_spans(text)
        stems = [analyzer.stem(text[start:end]) for start, end in spans]
        found = [one.span() for word in literals for one in regex.finditer(word, text, regex.I)]
        found += [
            (spans[at][0], spans[at + len(phrase) - 1][1])
            for phrase in filter(None, phrases)
            for at, stem in enumerate(stems)
            if stem == phrase[0] and stems[at : at + len(phrase)] == phrase
        ]
        reached = 0
        for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
            if start >= reached:
                reached = end
                yield number, start, end


@lru_cache(maxsize=2**14)
def _plain(character: str) -> str:
    """Normalised where that keeps the length, and with it every later place."""
    return plain if len(plain := normalise(character)) == 1 else character
