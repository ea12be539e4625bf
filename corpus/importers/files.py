"""Bounded reading of one file, whether it is on disk, gzipped or in a zip."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, cast

import webencodings

from corpus.importers.values import label, shown
from tagger_site.errors import UserError

MB = 2**20
MAX_EXPANDED_BYTES = 4096 * MB
NOT_UTF8 = "the text is not in UTF-8; save the file with the UTF-8 encoding."

_CHUNK_BYTES = MB // 4
# An ASCII declaration of UTF-16 is left over from before the file was saved again.
_DECLARED = re.compile(
    rb"""\s*+(?:<\?xml[^>]*?encoding|<(?![?]xml|rss|feed).{0,1000}?<meta[^<>]*?charset)"""
    rb"""\s*=\s*["']?(?!utf-?16)([\w.:-]+)""",
    re.I | re.S,
)


def cut_off(name: str) -> UserError:
    return UserError(f"{name} is cut off (incomplete). Download or export it again.")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the ways in which reading a file can fail into one line for the user."""
    try:
        yield
    except FileNotFoundError:
        raise UserError(f"{name} does not exist. Check the path.") from None
    except EOFError:
        raise cut_off(name) from None
    except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error):
        raise UserError(f"{name} is damaged or cut off. Download or export it again.") from None
    except NotImplementedError:
        raise UserError(f"{name} uses an unsupported kind of zip. Unzip it first.") from None
    except OSError as error:
        raise UserError(f"{name} cannot be read: {label(error.strerror or str(error))}.") from None


@dataclass(frozen=True, slots=True)
class File:
    name: str  # As messages show it.
    open: Callable[[], IO[bytes]]

    @classmethod
    def on_disk(cls, path: Path) -> "File":
        return cls(label(path.name), lambda: path.open("rb"))

    @classmethod
    def in_memory(cls, name: str, content: bytes) -> "File":
        return cls(label(name), lambda: io.BytesIO(content))

    def chunks(self, size: int = _CHUNK_BYTES) -> Iterator[bytes]:
        """The content in pieces, unpacked if it is gzipped."""
        with reading(self.name), ExitStack() as stack:
            stream = stack.enter_context(self.open())
            gzipped = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            if gzipped:
                stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream)))
            total = 0
            while chunk := stream.read(size):
                total += len(chunk)
                if total > MAX_EXPANDED_BYTES:
                    raise UserError(f"{self.name} holds over {MAX_EXPANDED_BYTES // MB:,} MB.")
                yield chunk

    def decoded(self, size: int = _CHUNK_BYTES, *, strict: bool = True) -> Iterator[str]:
        """The text in pieces, by its byte order mark, else its declaration, else as UTF-8."""
        chunks = self.chunks(size)
        first = next(chunks, b"")
        declared = match[1].decode() if (match := _DECLARED.match(first[:2000])) else "utf-8"
        if not (encoding := webencodings.lookup(declared)):
            raise UserError(f"{self.name} is in an unknown encoding, {shown(declared)}.")
        # Python's tables for the old encodings have gaps that browsers fill.
        errors = "strict" if strict and encoding.name == "utf-8" else "replace"
        try:
            yield from webencodings.iter_decode(chain([first], chunks), encoding, errors)[0]
        except UnicodeDecodeError as error:
            if error.reason in ("unexpected end of data", "truncated data"):
                raise cut_off(self.name) from None
            raise UserError(f"{self.name}: {NOT_UTF8}") from None

    def head(self) -> str:
        """Enough of the text to tell its format."""
        return next(self.decoded(64 * 1024, strict=False), "").lstrip()

    def document(self, limit: int) -> str:
        pieces, length = [], 0
        for piece in self.decoded():
            pieces.append(piece)
            length += len(piece)
            if length > limit:
                raise UserError(f"{self.name} is larger than {limit // MB} MB.")
        return "".join(pieces)

    def content(self, limit: int) -> bytes:
        content = bytearray()
        for chunk in self.chunks():
            content += chunk
            if len(content) > limit:
                raise UserError(f"the file is larger than {limit // MB} MB.")
        return bytes(content)

    def text(self, limit: int) -> str:
        return utf8_text(self.content(limit))


def utf8_text(content: bytes) -> str:
    """With every line ending in a line feed."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise UserError(NOT_UTF8) from None
