"""What a post weighs in its owner's quota."""

from typing import Any

from corpus.importing.spool import Arrival
from corpus.models import Post
from corpus.quotas import Amount


def sizes(fields: dict[str, Any], arrival: Arrival) -> dict[str, int]:
    """The further fields that change when a post takes these from the arrival."""
    record, found = arrival.record, {}
    if "digest" in fields:
        found["text_size"] = len(record.title.encode()) + len(record.text.encode())
    if "original_digest" in fields:
        found["original_size"] = len(record.original or b"")
    return found


def growth(post: Post | None, fields: dict[str, Any], arrival: Arrival) -> Amount:
    """Without a `post`, these are the fields of a new one."""
    more = (new - getattr(post, name, 0) for name, new in sizes(fields, arrival).items())
    return Amount(0 if post else 1, sum(more))
