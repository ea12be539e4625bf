"""An account's export: a zip of JSON Lines, made while it is sent."""

import io
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from django.contrib.auth.models import User

from suggestions.people.holdings import holdings
from tagger_site.commands import json_line
from tagger_site.zips import new_member

_PIECE = 2**16


class _Pipe(io.RawIOBase):
    """It cannot seek, so the zip never returns to what has been sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def drain(self) -> bytes:
        written, self.waiting = self.waiting, bytearray()
        return bytes(written)


def archive(user: User) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as zipped:
        for name, rows in holdings(user).items():
            with new_member(zipped, f"{name}.jsonl") as file:
                for row in rows:
                    file.write(f"{json_line(row)}\n".encode())
                    if len(pipe.waiting) > _PIECE:
                        yield pipe.drain()
    yield pipe.drain()
