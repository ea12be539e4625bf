"""Which stored post each post of a source is, and what a new one is called."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from corpus.importers.records import Source
from corpus.importing.keys import indexable, title_key
from corpus.importing.marks import arriving_marks, is_unique_anywhere, stored_marks
from corpus.importing.pairing import pair_up
from corpus.importing.spool import Arrival, Entry, Spool
from corpus.models import Blog
from corpus.reading import read_texts
from tagger_site.database import batches
from tagger_site.errors import UserError

SAVED_DRAFT = "draft"  # The format of a post from the draft box, until a source brings it.


def without_repeats(entries: Sequence[Entry], spool: Spool, source_format: str) -> list[Entry]:
    """Split exports and pages of a feed repeat posts. Different posts cannot keep one id."""
    first: dict[object, Entry] = {}
    kept = []
    for entry in entries:
        name: object = entry.id
        if not name and source_format == "feed":
            record, digest, _ = spool.load(entry)
            name = (record.url, record.date, digest)
        earlier = first.setdefault(name, entry) if name else entry
        if earlier is not entry:
            one, other = spool.load(earlier).record, spool.load(entry).record
            if one != other and source_format == "jsonl":
                raise UserError(
                    f'Two different posts of one blog have the id "{entry.id}". Give each its own.'
                )
            if (one.url, one.date, one.title) == (other.url, other.date, other.title) and (
                one.text == other.text or (one.url and one.date)
            ):
                continue
            entry.id = ""
            if source_format == "feed":
                earlier.id = ""  # Next time, another entry would come first.
        kept.append(entry)
    return kept


def match(blog: Blog, entries: Sequence[Entry], spool: Spool, source: Source) -> None:
    """Set the `post` of each entry that the blog already has."""
    taken = _match_ids(blog, entries, source.format)
    waiting = [entry for entry in entries if not entry.post]
    if waiting and (free := blog.posts.count() - len(taken)):
        arriving = arriving_marks(waiting, spool, source)
        stored = stored_marks(blog, but=taken)
        for new, old in pair_up(arriving, stored, fewer_arrive=len(waiting) < free):
            waiting[new.ref].post = old.ref
        _match_saved_drafts(blog, entries, spool)


def _match_saved_drafts(blog: Blog, entries: Sequence[Entry], spool: Spool) -> None:
    """By text alone, since a draft may have had another title, or had it as its first line."""
    saved = set(blog.posts.filter(format=SAVED_DRAFT).values_list("pk", flat=True))
    free = sorted(saved - {entry.post for entry in entries})
    by_text = {title_key(text): pk for pk, (_, text) in zip(free, read_texts(free), strict=True)}
    by_text.pop("", None)
    for entry in entries:
        if by_text and not entry.post and not (post := spool.load(entry).record).trashed:
            text = title_key(post.text)
            entry.post = by_text.pop(text, None) or by_text.pop(title_key(post.title) + text, None)


def _match_ids(blog: Blog, entries: Sequence[Entry], source_format: str) -> set[int]:
    taken: set[int] = set()
    for batch in batches(entries, 400):
        named = {entry.id: entry for entry in batch if entry.id}
        named = {_qualified(uid, source_format): entry for uid, entry in named.items()} | named
        for pk, uid, post_format in blog.posts.filter(uid__in=named).values_list(
            "pk", "uid", "format"
        ):
            entry = named[uid]
            # Post 7 of one platform is not post 7 of another, and a feed may be of any.
            trusted = post_format == source_format != "feed" or (
                uid == entry.id and (source_format == "jsonl" or is_unique_anywhere(uid))
            )
            if trusted and not entry.post and pk not in taken:
                entry.post = pk
                taken.add(pk)
    return taken


def _qualified(post_id: str, source_format: str) -> str:
    return f"{source_format}:{post_id}"


class Uids:
    """Hands out ids that no other post of the blog has."""

    def __init__(self, blog: Blog, entries: Sequence[Entry], source_format: str) -> None:
        self._blog, self._entries, self._format = blog, entries, source_format

    def new(self, entry: Entry, arrival: Arrival) -> str:
        """The post's own id, or else one made of its path or content."""
        if entry.id and entry.id not in self._stored:
            return entry.id
        made = indexable(arrival.record.path) or f"{arrival.digest:014x}"
        uid = base = _qualified(entry.id, self._format) if entry.id else made
        suffixes = count(len(self._stored) + len(self._promised))
        while uid in self._stored or uid in self._promised:
            uid = f"{base}~{next(suffixes)}"
        self._promised.add(uid)
        return uid

    def renewed(self, entry: Entry, arrival: Arrival, uid: str) -> str:
        """The id of a stored post, now that this source speaks for it."""
        base = uid.rpartition("~")[0] or uid
        if not entry.id or uid == entry.id or _qualified(entry.id, self._format) in (uid, base):
            return uid
        return self.new(entry, arrival)

    @cached_property
    def _stored(self) -> set[str]:
        uids = self._blog.posts.values_list("uid", flat=True)
        return set() if self._blog.staged else set(uids.iterator())

    @cached_property
    def _promised(self) -> set[str]:
        return {entry.id for entry in self._entries}
