"""Bounded reading of one file, whether it is on disk, gzipped or in a zip."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from corpus.importers.values import label
from tagger_site.errors import UserError

MB = 2**20
MAX_EXPANDED_BYTES = 4096 * MB
NOT_UTF8 = "the text is not in UTF-8; save the file with the UTF-8 encoding."

_CHUNK_BYTES = MB // 4


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the ways in which reading a file can fail into one line for the user."""
    try:
        yield
    except FileNotFoundError:
        raise UserError(f"{name} does not exist. Check the path.") from None
    except EOFError:
        raise UserError(f"{name} is cut off (incomplete). Download or export it again.") from None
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

    def head(self, size: int = 64 * 1024) -> bytes:
        return next(self.chunks(size), b"")

    def text(self, limit: int) -> str:
        content = bytearray()
        for chunk in self.chunks():
            content += chunk
            if len(content) > limit:
                raise UserError(f"the file is larger than {limit // MB} MB.")
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UserError(NOT_UTF8) from None
        return text.replace("\r\n", "\n").replace("\r", "\n")
