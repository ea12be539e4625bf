"""From text to terms. A term is a stemmed word, known by a 31-bit hash."""

import threading
import unicodedata
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TypeVar
from zlib import crc32

import numpy as np
import regex
import scipy.sparse as sp

from suggestions.engine.arrays import Array, Sparse, row_numbers
from suggestions.engine.languages import stemmer, stop_words

TERM_SPACE = 2**31 - 1
GAP = 0  # The token of a stop word or of punctuation.
TITLE_WEIGHT = 3
MAX_TEXT_LENGTH = 100_000  # Characters read of one post; its subject is plain long before.

_PIECES = regex.compile(
    r"(?P<han>[\p{Han}々]+)"
    r"|(?P<word>[\p{Katakana}ー]+"
    r"|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]+(?:'[a-z]{1,2}\b|\+\+|\#(?!\w))?)"
    r"|(?P<kana>\p{Hiragana}+)"
    r"|[-_./'](?=\w)"  # Joins the words around it, as in "node.js".
    r"|(?P<punctuation>\S)",
    regex.VERSION1,
)
_Value = TypeVar("_Value")


class _Memo(dict[str, _Value]):
    """A bounded cache whose hits cost one dictionary look-up."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self.compute = compute

    def __missing__(self, key: str) -> _Value:
        if len(self) > 500_000:
            self.clear()
        value = self[key] = self.compute(key)
        return value


def split_words(text: str) -> list[str]:
    """The words of a text as written, with "" for each punctuation mark.

    Chinese characters become overlapping pairs, which need no dictionary and match any
    word of two or more characters. Hiragana are grammar, so they count as punctuation.
    """
    if text.isascii() and text.isalnum():
        return [text]
    words: list[str] = []
    for piece in _PIECES.finditer(unicodedata.normalize("NFKC", text).replace("’", "'")):
        if piece.lastgroup == "word":
            words.append(piece[0].removesuffix("'s"))
        elif piece.lastgroup == "han":
            words += [piece[0][at : at + 2] for at in range(max(1, len(piece[0]) - 1))]
        elif piece.lastgroup:
            words.append("")
    return words


class Analyzer:
    """Cuts and stems the text of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.stop_words = stop_words(language)
        self._stemmer = stemmer(language)
        self._stemmer_lock = threading.Lock()  # A Snowball stemmer holds state.
        self._word_tokens = _Memo(self._token)
        self._chunk_tokens = _Memo(self._encode_chunk)
        self.twin_key: Callable[[str], str] = _Memo(self._twin_key).__getitem__

    def stem(self, word: str) -> str:
        with self._stemmer_lock:
            return self._stemmer.stemWord(word.casefold())

    def encode(self, text: str) -> bytes:
        """One uint32 token a word: its term shifted left, plus 1 if it has a capital."""
        return b"".join(map(self._chunk_tokens.__getitem__, text.split()))

    def terms(self, text: str) -> list[int]:
        return [token >> 1 for token in array("I", self.encode(text)) if token]

    def _encode_chunk(self, chunk: str) -> bytes:
        return array("I", map(self._word_tokens.__getitem__, split_words(chunk))).tobytes()

    def _token(self, word: str) -> int:
        if not word or word.casefold() in self.stop_words:
            return GAP
        term = 1 + crc32(self.stem(word).encode()) % (TERM_SPACE - 1)
        return term << 1 | (word != word.lower())

    def _twin_key(self, name: str) -> str:
        """Equal for near twins such as `Web-Sites` and `web site`, but not `C` and `C++`."""
        words = regex.findall(r"[\p{L}\p{M}\p{N}]+[+#]*", unicodedata.normalize("NFKC", name))
        return "".join(map(self.stem, words)) or name


analyzer = cache(Analyzer)


@dataclass(frozen=True)
class Tokens:
    """Many posts' tokens, end to end. Each post is its title, a gap, its text and a gap."""

    tokens: Array  # (n_tokens,) uint32
    offsets: Array  # (n_posts + 1,)
    title_lengths: Array  # (n_posts,)

    @classmethod
    def of(cls, posts: Iterable[tuple[str, str, str]]) -> "Tokens":
        """Analyse posts given as (language, title, text)."""
        encoded, offsets, title_lengths = bytearray(), [0], []
        for language, title, text in posts:
            encode = analyzer(language).encode
            encoded += encode(f"{title[:MAX_TEXT_LENGTH]} .")
            title_lengths.append(len(encoded) // 4 - offsets[-1])
            encoded += encode(f"{text[:MAX_TEXT_LENGTH]} .")
            offsets.append(len(encoded) // 4)
        tokens = np.frombuffer(encoded, np.uint32)
        return cls(tokens, np.array(offsets), np.array(title_lengths, np.int64))

    def __len__(self) -> int:
        return len(self.title_lengths)

    @cached_property
    def bags(self) -> Sparse:
        """(n_posts, TERM_SPACE) term counts, in which a title's words count extra."""
        at = np.flatnonzero(self.tokens)
        posts = row_numbers(self.offsets)[at]
        keys = posts.astype(np.int64) << 31 | self.tokens[at] >> 1
        in_title = at < (self.offsets[:-1] + self.title_lengths)[posts]
        keys = np.concatenate([keys, np.tile(keys[in_title], TITLE_WEIGHT - 1)])
        keys, counts = np.unique(keys, return_counts=True)
        offsets = np.searchsorted(keys >> 31, np.arange(len(self) + 1)).astype(np.int32)
        parts = (counts.astype(np.float32), (keys & TERM_SPACE).astype(np.int32), offsets)
        return sp.csr_array(parts, shape=(len(self), TERM_SPACE))
