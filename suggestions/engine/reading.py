"""One post cut into tokens, with the way back from those to its words."""

from bisect import bisect
from itertools import accumulate, islice

from suggestions.engine.text import Analyzer, normalise, word_spans

MAX_TEXT_LENGTH = 100_000  # Characters read of one post; its subject is plain long before.


class Reading:
    """Its title and then its text. A full stop after each keeps phrases from running on."""

    def __init__(self, analyzer: Analyzer, title: str, text: str) -> None:
        self.title, self.text = title[:MAX_TEXT_LENGTH], text[:MAX_TEXT_LENGTH]
        heading = [*self.title.split(), "."]
        self._chunks = [*heading, *self.text.split(), "."]
        encoded = analyzer.encode_chunks(self._chunks)
        self.tokens = b"".join(encoded)
        self.title_length = sum(map(len, encoded[: len(heading)])) // 4
        self._starts, self._ends = [0], accumulate(map(len, encoded))

    def quote(self, first: int, count: int) -> str:
        """The words as written, for the place of a token and a number of tokens."""
        starts = self._starts
        # Quotes are mostly from the opening, so the text is measured only as far as needed.
        while starts[-1] < 4 * (first + count) and len(starts) <= len(self._chunks):
            starts.extend(islice(self._ends, 32))
        start, stop = bisect(starts, 4 * first) - 1, bisect(starts, 4 * (first + count - 1))
        passage = normalise(" ".join(self._chunks[start:stop]))
        spans = word_spans(passage)[first - starts[start] // 4 :][:count]
        return passage[spans[0][0] : spans[-1][1]] if spans else ""
