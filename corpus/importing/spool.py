"""A source read to its end, so that a bad file is refused before anything is written."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import IO

from corpus.importers.records import PostRecord
from corpus.models import Post
from corpus.names import clean_name
from tagger_site.progress import Report


@dataclass(slots=True)
class Entry:
    record: PostRecord  # Without its text, which waits on disk.
    digest: int
    offset: int
    length: int
    post: Post | None = None  # The stored post that it stands for.


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.by_blog: dict[str, list[Entry]] = defaultdict(list)

    def fill(self, records: Iterable[PostRecord], report: Report) -> None:
        for count, record in enumerate(records):
            if count % 1000 == 0:
                # How much is left is unknown until the end, so the bar only approaches a third.
                report(count / (count + 5000) / 3, "Reading the file")
            text = record.text.encode()
            digest = blake2b(record.title.encode() + b"\0" + text, digest_size=7).digest()
            entry = Entry(
                replace(record, text=""), int.from_bytes(digest), self._file.tell(), len(text)
            )
            self.by_blog[clean_name(record.blog)].append(entry)
            self._file.write(text)

    def text(self, entry: Entry) -> str:
        self._file.seek(entry.offset)
        return self._file.read(entry.length).decode()
