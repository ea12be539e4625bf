"""From text to terms. A term is a stemmed word, known by a 29-bit hash."""

import threading
import unicodedata
from array import array
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import TypeVar
from zlib import crc32

import regex

from suggestions.engine.equivalents import INTERCHANGEABLE
from suggestions.engine.languages import stemmer, stop_words

# A token is a word's term, followed by three flags. Punctuation is 0.
CAPITAL, STOP, ODD = 1, 2, 4  # ODD: a number, a single letter or a very long string
FILLER = STOP | ODD  # A short stop word, which names no tag: `it`, but not `IT`.
FLAG_BITS = 3
TERM_SPACE = 2**29

_PIECES = regex.compile(
    r"(?P<han>[\p{Han}々]+)"
    r"|(?P<word>[\p{Katakana}ー]+"
    r"|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]+(?:'[a-z]{1,2}\b|\+\+|\#(?!\w))?)"
    r"|(?P<kana>\p{Hiragana}+)"
    r"|[-_./'](?=\w)"  # Joins the words around it, as in "node.js".
    r"|(?P<punctuation>\S)",
    regex.VERSION1,
)
_NAME_WORDS = regex.compile(r"[\p{L}\p{M}\p{N}]+[+#]*")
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


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the words of a normalised text are, with an empty span for each punctuation mark.

    Chinese characters become overlapping pairs, which need no dictionary and match any
    word of two or more characters. Hiragana are grammar, so they count as punctuation.
    """
    spans = []
    for piece in _PIECES.finditer(text):
        start, end = piece.span()
        if piece.lastgroup == "word":
            spans.append((start, end - 2 * piece[0].endswith("'s")))
        elif piece.lastgroup == "han":
            spans += [(at, min(at + 2, end)) for at in range(start, max(start + 1, end - 1))]
        elif piece.lastgroup:
            spans.append((start, start))
    return spans


def split_words(text: str) -> list[str]:
    if text.isascii() and text.isalnum():
        return [text]
    if text.isascii() and text[:-1].isalnum() and text[-1] in ".,:":  # The next commonest case.
        return [text[:-1], ""]
    text = normalise(text)
    return [text[start:end] for start, end in word_spans(text)]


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
        if len(word) < 4 and self.language == "english":
            return word.casefold()  # Else `iOS` would be `io`, and `AWS` the same as `awful`.
        with self._stemmer_lock:
            return self._stemmer.stemWord(word.casefold())

    def encode(self, text: str) -> bytes:
        """One uint32 token for each word and punctuation mark."""
        return b"".join(self.encode_chunks(text.split()))

    def encode_chunks(self, chunks: Iterable[str]) -> list[bytes]:
        """The same for each of the pieces between a text's spaces."""
        return list(map(self._chunk_tokens.__getitem__, chunks))

    def terms(self, text: str) -> list[int]:
        """Those of the words that are not stop words."""
        tokens = array("I", self.encode(text))
        return [token >> FLAG_BITS for token in tokens if token and not token & STOP]

    def _encode_chunk(self, chunk: str) -> bytes:
        return array("I", map(self._word_tokens.__getitem__, split_words(chunk))).tobytes()

    def _token(self, word: str) -> int:
        if not word:
            return 0
        term = 1 + crc32(self.stem(word).encode()) % (TERM_SPACE - 1)
        bare = word.rpartition("'")[2]  # The stemmer reads the French `j'ai` as `ai`.
        if word.casefold() in self.stop_words or bare.casefold() in self.stop_words:
            is_filler = len(bare) < 3 + word.islower() and not word.isupper()
            flags = FILLER if is_filler else STOP
        else:
            flags = ODD * (word[0].isdigit() or not 1 < len(word) < 25)
        return term << FLAG_BITS | flags | CAPITAL * (word != word.lower())

    def _twin_key(self, name: str) -> str:
        """Equal for near twins such as `Web-Sites` and `website`, or `cpp` and `C++`, but not for
        `C` and `C++`."""
        key = self._joined_stem(name)
        return self._joined_stem(self._equivalents[key][0]) if key in self._equivalents else key

    def equivalents(self, name: str) -> list[str]:
        """The well-known names of what this one stands for, if it has several."""
        return self._equivalents.get(self.twin_key(name), [])

    @cached_property
    def _equivalents(self) -> dict[str, list[str]]:
        shortest = 2 if self.language == "english" else 3  # `ui` is Dutch for an onion.
        families = [
            [name for name in names if len(name) >= shortest and name not in self.stop_words]
            for names in INTERCHANGEABLE
        ]
        return {self._joined_stem(name): names for names in families for name in names}

    def _joined_stem(self, name: str) -> str:
        return self.stem("".join(_NAME_WORDS.findall(normalise(name)))) or name


analyzer = cache(Analyzer)
