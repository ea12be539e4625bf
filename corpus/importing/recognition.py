"""Whether a source is a blog that we already have."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from corpus.importers.records import Source
from corpus.importing.keys import address_key, indexed, site_key, title_key
from corpus.importing.marks import Mark, arriving_marks, stored_marks
from corpus.importing.pairing import pair_up
from corpus.importing.spool import Entry, Spool
from corpus.models import Blog, Post

_SEARCHED = 2500  # Posts from each end of a source, one of which holds the newest.
_CANDIDATES = 3


@dataclass(frozen=True)
class Newcomer:
    """The posts that a source has for one blog."""

    source: Source
    spool: Spool
    entries: Sequence[Entry]

    @property
    def site(self) -> str:
        return site_key(self.source.url)

    def is_elsewhere(self, blog: Blog) -> bool:
        return bool(blog.site and self.site and blog.site != self.site)

    def lookalikes(self, blogs: QuerySet[Blog]) -> list[Blog]:
        """The few of `blogs` that have most addresses and titles in common with it."""
        if not blogs.exists():
            return []
        hits: Counter[int] = Counter()
        for batch in self.spool.batches(self._ends(_SEARCHED)):
            records = [arrival.record for _, arrival in batch]
            addresses = {indexed(address_key(record.url)) for record in records}
            titles = {indexed(title_key(record.title)) for record in records}
            # Filtering by blog here would tempt SQLite to read those blogs whole.
            alike = Post.objects.filter(Q(address_key__in=addresses) | Q(title_key__in=titles))
            hits.update(alike.values_list("blog", flat=True).iterator())
        found = blogs.in_bulk(hits)
        return [found[pk] for pk, _ in hits.most_common() if pk in found][:_CANDIDATES]

    def shares_posts(self, blog: Blog, *, named: bool = False) -> bool:
        """Whether the two have half of the smaller's posts in common. Unless the user `named`
        the blog, a copy of a post on another site is not that post."""
        if not named and self.contradicts(blog):
            return False
        stored = blog.posts.count()
        arriving = arriving_marks(self.entries, self.spool, self.source)
        pairs = pair_up(arriving, stored_marks(blog), fewer_arrive=len(self.entries) < stored)
        elsewhere = self.is_elsewhere(blog)
        common = sum(named or _one_site(new, old, elsewhere) for new, old in pairs)
        if not common:
            return not stored
        arrived = len(self.entries)
        if self.source.format == "feed" or pairs[0][1].format == "feed":
            arrived, stored = self._counts_in_shared_time(blog)
        # A feed that gathers many sites may hold all the posts of a small one.
        gathers = elsewhere and self.source.format == "feed"
        return 2 * common >= (arrived if gathers else min(stored, arrived))

    def repeats_a_text(self, blog: Blog) -> bool:
        digests = [self.spool.load(entry).digest for entry in self._ends(50)]
        return blog.posts.filter(digest__in=digests).exists()

    def contradicts(self, blog: Blog) -> bool:
        """Whether it is another site at the blog's address, such as a template's or localhost."""
        kin = blog.posts.filter(format=self.source.format)
        if self.source.format == "markdown":
            return self.source.complete and kin.exists() and not self._shares_a_file(kin)
        return self.source.format not in ("feed", "jsonl") and self._ids_clash(kin, blog.title)

    def _ids_clash(self, posts: QuerySet[Post], blog_title: str) -> bool:
        named = {entry.id: entry for entry in self._ends(50) if entry.id}
        twins, same_titles = list(posts.filter(uid__in=named)), 0
        for post in twins:
            record = self.spool.load(named[post.uid]).record
            same_title = title_key(record.title) == title_key(post.title)
            if record.date == post.date or record.trashed or (same_title and post.draft):
                return False
            same_titles += same_title
        # One title proves nothing: every WordPress begins with "Hello world!".
        other_name = title_key(self.source.name) != title_key(blog_title)
        return same_titles < 2 and len(twins) >= (1 if other_name else 2)

    def _ends(self, count: int) -> list[Entry]:
        return [*self.entries[:count], *self.entries[count:][-count:]]

    def _shares_a_file(self, posts: QuerySet[Post]) -> bool:
        known = {mark for row in posts.values_list("path", "title", "digest") for mark in row}
        arrivals = map(self.spool.load, self.entries)
        marks = (
            mark for one in arrivals for mark in (one.record.path, one.record.title, one.digest)
        )
        return any(mark and mark in known for mark in marks)

    def _counts_in_shared_time(self, blog: Blog) -> tuple[int, int]:
        """Each side's posts, less those written since the other was read."""
        dates = [self.spool.load(entry).record.date for entry in self.entries]
        stored_until = blog.posts.aggregate(newest=Max("date"))["newest"]
        arrived_until = self.spool.newest
        arrived = sum(not (date and stored_until) or date <= stored_until for date in dates)
        stored = blog.posts.exclude(date__gt=arrived_until) if arrived_until else blog.posts
        return arrived, stored.count()


def _one_site(new: Mark, old: Mark, elsewhere: bool) -> bool:
    if (new.address and new.address == old.address) or (new.alias and new.alias == old.alias):
        return True
    if new.format == old.format != "feed":  # The site may have moved.
        return not elsewhere or (new.digest == old.digest and new.id in (old.id, ""))
    one_platform = not {"feed", "jsonl"}.isdisjoint([new.format, old.format])
    two_hosts = new.address and old.address and new.host != old.host
    return one_platform and not elsewhere and not two_hosts
