"""Mend, as a stream, the faults that leave WordPress exports short of well-formed XML."""

import codecs
import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import chain

from tagger_site.errors import UserError

_CONTROLS = bytes(set(range(0x20)) - set(b"\t\n\r"))
_CLOSERS = {b"<![CDATA[": b"]]>", b"<!--": b"-->"}
_TOKEN = re.compile(
    rb"<!(?:\[CDATA\[|--|DOCTYPE)"
    rb"|&(?!amp;|lt;|gt;|quot;|apos;)(?:#[0-9]{1,8};|#[xX][0-9a-fA-F]{1,8};|\w{1,32};)?"
)
# Longer than any token, so that none is split between chunks.
_HELD_BYTES = 40


def repaired(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Drop control characters; outside CDATA, escape bare `&` and resolve HTML entities."""
    rest = closer = b""
    for number, chunk in enumerate(chain(chunks, [b""])):
        data = rest + chunk.translate(None, _CONTROLS)
        data = data.replace(b"\xef\xbf\xbe", b"").replace(b"\xef\xbf\xbf", b"")  # Not characters.
        if number == 0:
            # Plugins print blank lines before the XML declaration.
            data = data.removeprefix(codecs.BOM_UTF8).lstrip()
        limit = len(data) - _HELD_BYTES if chunk else len(data)
        pieces = []
        start = 0
        while start < limit:
            end = limit
            if closer:
                if (found := data.find(closer, start)) >= 0:
                    end, closer = found + len(closer), b""
                pieces.append(data[start:end])
            elif (match := _TOKEN.search(data, start)) and match.start() < limit:
                token, end = match[0], match.end()
                if token == b"<!DOCTYPE":
                    raise UserError(f"{name} has a DOCTYPE, which no export has. Remove it.")
                closer = _CLOSERS.get(token, b"")
                pieces += [data[start : match.start()], token if closer else _reference(token)]
            else:
                pieces.append(data[start:end])
            start = end
        rest = data[start:]
        yield b"".join(pieces)


def _reference(token: bytes) -> bytes:
    name = token[1:].decode()
    if name.startswith("#"):
        code = int(name[2:-1], 16) if name[1] in "xX" else int(name[1:-1])
        return b"&#%d;" % code if _allowed(code) else b""
    if name in html5:
        return b"".join(b"&#%d;" % ord(char) for char in html5[name])
    return b"&amp;" + token[1:]


def _allowed(code: int) -> bool:
    return (
        code in (9, 10, 13)
        or 0x20 <= code < 0xD800
        or 0xE000 <= code < 0xFFFE
        or 0x10000 <= code <= 0x10FFFF
    )
