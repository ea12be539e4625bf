"""A source read to its end, so that a bad file is refused before anything is written."""

import os
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from operator import attrgetter
from typing import IO, Any, NamedTuple

from corpus.importers.records import PostRecord
from corpus.importing.keys import digest_of, indexable
from corpus.names import clean_name
from tagger_site.progress import Report

BATCH_POSTS = 500
BATCH_BYTES = 2 * 2**20

_values = attrgetter(*(field.name for field in fields(PostRecord)))


class Shelf:
    """Values that wait in a nameless temporary file, which nothing else can write to."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def put(self, value: Any) -> int:
        offset = self._file.seek(0, os.SEEK_END)
        pickle.dump(value, self._file)
        return offset

    def get(self, offset: int) -> Any:
        self._file.seek(offset)
        return pickle.load(self._file)


@dataclass(slots=True, eq=False)
class Entry:
    """All that stays in memory of each post: an export may hold half a million."""

    id: str
    offset: int
    post: int | None = None  # The stored post that it stands for.


class Arrival(NamedTuple):
    record: PostRecord
    digest: int
    original_digest: int | None

    @property
    def size(self) -> int:
        return len(self.record.text) + len(self.record.original or b"")


class Spool:
    def __init__(self, shelf: Shelf, records: Iterable[PostRecord], report: Report) -> None:
        self._shelf = shelf
        self.by_blog: dict[str, list[Entry]] = defaultdict(list)
        self.newest: datetime | None = None  # Of the published posts.
        for count, record in enumerate(records):
            if count % 1000 == 0:
                # How much is left is unknown until the end, so the bar only approaches a half.
                report(count / (count + 5000) / 2, "Reading posts")
            if record.date and not record.draft:
                self.newest = max(record.date, self.newest or record.date)
            digest = digest_of(f"{record.title}\0{record.text}".encode())
            original_digest = None if record.original is None else digest_of(record.original)
            offset = shelf.put((_values(record), digest, original_digest))
            self.by_blog[clean_name(record.blog)].append(Entry(indexable(record.id), offset))

    def load(self, entry: Entry) -> Arrival:
        values, digest, original_digest = self._shelf.get(entry.offset)
        return Arrival(PostRecord(*values), digest, original_digest)

    def batches(self, entries: Sequence[Entry]) -> Iterator[list[tuple[Entry, Arrival]]]:
        batch, size = [], 0
        for entry in entries:
            batch.append((entry, arrival := self.load(entry)))
            size += arrival.size
            if len(batch) == BATCH_POSTS or size > BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch
