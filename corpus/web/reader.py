"""What the readers of feeds and of the WordPress API have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any, ClassVar

from corpus.importers.records import PostRecord, Skipped, Source
from corpus.web.addresses import shown_address
from corpus.web.http import Client
from corpus.web.models import Subscription
from tagger_site.progress import Report


@dataclass(frozen=True)
class Limits:
    pages: int
    posts: int
    seconds: int


OWN_BLOG = Limits(pages=5_000, posts=200_000, seconds=2 * 60 * 60)
NEIGHBOUR = Limits(pages=10, posts=300, seconds=2 * 60)


class Reader(ABC):
    """Opening one fetches its first page, so that another can be tried if that fails."""

    kind: ClassVar[Subscription.Kind]
    format: ClassVar[str]

    def __init__(self, client: Client, endpoint: str) -> None:
        self.client = client
        self.endpoint = endpoint
        self.title = self.site_url = ""
        self.secret = client.has_password
        self.memory: dict[str, Any] = {}  # Final once every page has been read.
        self.skipped: list[Skipped] = []
        self.page_count = 0  # Where the site tells.

    @abstractmethod
    def open(self) -> bool:
        """Prepare to read everything; false if there are no posts."""

    @abstractmethod
    def open_changes(self, subscription: Subscription) -> bool:
        """Prepare to read what changed since the last check; false if nothing did."""

    @abstractmethod
    def pages(self, earlier: Mapping[str, Any]) -> Iterator[list[PostRecord]]:
        """`earlier` is the memory of the last reading of this endpoint, if there was one."""

    def source(self, limits: Limits, earlier: Mapping[str, Any], report: Report) -> Source:
        # Never `complete`: the public sees no drafts, and an export may have brought some.
        title = self.title or shown_address(self.site_url or self.endpoint)
        posts = self._posts(self.pages(earlier), limits, report)
        return Source(
            self.format, title, posts, self.site_url, as_of=datetime.now(UTC), skipped=self.skipped
        )

    def _posts(
        self, pages: Iterator[list[PostRecord]], limits: Limits, report: Report
    ) -> Iterator[PostRecord]:
        count = 0
        for number, page in enumerate(pages, 1):
            for post in page:
                yield replace(post, restricted=True) if self.secret else post
            count += len(page)
            if number >= limits.pages or count >= limits.posts:
                if limits is OWN_BLOG:
                    self.skip("Older posts", f"only the newest {count:,} are read by address.")
                return
            done = number / max(self.page_count or number + 20, number)
            report(done / 3, "Fetching posts")

    def skip(self, what: str, why: str) -> None:
        self.skipped.append(Skipped(what, why))


def fingerprint(content: bytes) -> str:
    return blake2b(content, digest_size=16).hexdigest()
