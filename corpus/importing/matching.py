"""Which stored post each post of a source is: by id, then address or path, then content."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import count

from corpus.importers.records import PostRecord
from corpus.importing.spool import Entry
from corpus.models import Post
from tagger_site.errors import UserError

_Key = Callable[[Post | PostRecord, int], Hashable]

_ADDRESS_KEYS: list[_Key] = [
    lambda post, _: post.url,
    lambda post, _: post.path,
    lambda post, digest: (digest, post.date),
]
# Too loose for posts that have ids: two posts may share a text, or a title and a day.
_LOOSE_KEYS: list[_Key] = [
    lambda _, digest: digest,
    lambda post, _: post.title and post.date and (post.title, post.date),
]


def without_repeats(entries: Sequence[Entry], source_format: str) -> list[Entry]:
    """Split exports repeat posts. Different posts with one id cannot both keep it."""
    first: dict[str, Entry] = {}
    kept = []
    for entry in entries:
        earlier = first.setdefault(entry.record.id, entry) if entry.record.id else entry
        if earlier is not entry:
            if (earlier.digest, earlier.record) == (entry.digest, entry.record):
                continue
            if source_format == "jsonl":
                raise UserError(
                    f'Two different posts of one blog have the id "{entry.record.id}". '
                    "Give each its own."
                )
            entry.record = replace(entry.record, id="")
        kept.append(entry)
    return kept


def match(entries: Sequence[Entry], posts: Sequence[Post], source_format: str) -> list[Post]:
    """Set the `post` of each entry that has one, and return the posts that none stands for."""
    free = {post.uid: post for post in posts}
    for entry in entries:
        entry.post = free.pop(entry.record.id, None)

    def claim(key: _Key, with_ids: bool) -> None:
        waiting = [
            entry for entry in entries if not entry.post and bool(entry.record.id) == with_ids
        ]
        candidates: dict[Hashable, deque[Post]] = defaultdict(deque)
        for post in free.values() if waiting else ():
            # The ids of JSON Lines are the user's own word on which post is which.
            if not (with_ids and post.format == source_format == "jsonl"):
                candidates[key(post, post.digest)].append(post)
        for entry in waiting:
            if (value := key(entry.record, entry.digest)) and candidates.get(value):
                entry.post = free.pop(candidates[value].popleft().uid)

    for key in _ADDRESS_KEYS:
        claim(key, with_ids=True)
        claim(key, with_ids=False)
    for key in _LOOSE_KEYS:
        claim(key, with_ids=False)
    return list(free.values())


def new_uid(entry: Entry, taken: set[str]) -> str:
    """The post's own id, or else one made of its path or content that is not `taken`."""
    if entry.record.id:
        return entry.record.id
    base = entry.record.path or f"{entry.digest:014x}"
    uid = base if base not in taken else ""
    suffixes = count(len(taken))
    while not uid or uid in taken:
        uid = f"{base}~{next(suffixes)}"
    taken.add(uid)
    return uid
