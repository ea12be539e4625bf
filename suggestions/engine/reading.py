"""One post cut into tokens, with the way back from those to its words."""

from bisect import bisect
from functools import cached_property
from itertools import accumulate

from suggestions.engine.text import Analyzer, normalise, word_spans

MAX_TEXT_LENGTH = 100_000  # Characters read of one post; its subject is plain long before.


class Reading:
    """Its title and then its text. A full stop after each keeps phrases from running on."""

    def __init__(self, analyzer: Analyzer, title: str, text: str) -> None:
        self.title, self.text = title[:MAX_TEXT_LENGTH], text[:MAX_TEXT_LENGTH]
        heading = [*self.title.split(), "."]
        self._chunks = [*heading, *self.text.split(), "."]
        self._encoded = analyzer.encode_chunks(self._chunks)
        self.tokens = b"".join(self._encoded)
        self.title_length = sum(map(len, self._encoded[: len(heading)])) // 4

    def quote(self, first: int, count: int) -> str:
        """The words as written, for the place of a token and a number of tokens."""
        starts = self._starts
        start, stop = bisect(starts, 4 * first) - 1, bisect(starts, 4 * (first + count - 1))
        passage = normalise(" ".join(self._chunks[start:stop]))
        spans = word_spans(passage)[first - starts[start] // 4 :][:count]
        return passage[spans[0][0] : spans[-1][1]] if spans else ""

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self._encoded), initial=0))
