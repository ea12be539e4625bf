"""The posts of a WordPress site, all or only the changed ones, from its public API."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from itertools import chain
from typing import Any

from django.utils import timezone

from corpus.importers.records import PostRecord
from corpus.web.http import Client
from corpus.web.models import Subscription
from corpus.web.reader import Reader, fingerprint
from corpus.web.wordpress_api import Api, Row
from corpus.web.wordpress_posts import FIELDS, TAXONOMIES, record

_MARGIN = timedelta(days=2)  # The API compares dates in the site's time zone, by the site's clock.


class WordPressReader(Reader):
    kind = Subscription.Kind.API
    format = "wordpress"

    def __init__(self, client: Client, endpoint: str) -> None:
        super().__init__(client, endpoint)
        self._api = Api(client, endpoint)
        self._names: dict[str, dict[int, str]] = {taxonomy: {} for taxonomy in TAXONOMIES}
        self._seen: set[str] = set()
        # As the pages of the whole list give it: several if posts came or went meanwhile.
        self._totals: set[int] = set()

    def open(self) -> bool:
        self.title, self.site_url = self._api.site()
        self.memory = self._probe()
        pages = self._listing({})
        first = next(pages, [])
        self._pages: Iterator[list[PostRecord]] = chain([first], pages)
        return bool(first)

    def open_changes(self, subscription: Subscription) -> bool:
        before, now = subscription.memory, self._probe()
        changed = (now["latest"], now["total"]) != (before["latest"], before["total"])
        self.memory = now if changed else before
        self._pages = self._changes(before, now["total"])
        return changed

    def pages(self, earlier: Mapping[str, Any]) -> Iterator[list[PostRecord]]:
        listed = self.memory["listed"] = list(earlier.get("listed", []))
        known = set(listed)
        for page in self._pages:
            listed += [post.id for post in page if post.id not in known]
            yield page
        # Only a post that the API itself once listed can be missed from it.
        gone = sorted(known - self._seen)
        if self._totals == {len(self._seen)} and 2 * len(gone) <= len(known):
            self.memory["listed"] = sorted(self._seen)
            yield [PostRecord("", "", id=one, trashed=True) for one in gone]

    def _changes(self, before: Mapping[str, Any], total: int) -> Iterator[list[PostRecord]]:
        since = f"{datetime.fromisoformat(before['at']) - _MARGIN:%Y-%m-%dT%H:%M:%S}"
        yield from self._listing({"modified_after": since})
        # A scheduled post keeps its old date of modification when it comes out.
        yield from self._listing({"after": since})
        if before["total"] + len(self._seen - set(before["listed"])) != total:
            yield from self._listing({})  # Posts were removed, or came with old dates.

    def _probe(self) -> dict[str, Any]:
        """One small request that shows a change. The API offers no ETag."""
        fields = "id,modified_gmt,tags,categories"
        latest = self._api.listing(
            "posts", {"orderby": "modified", "per_page": 10, "_fields": fields}
        )
        return {
            "at": timezone.now().isoformat(),
            "latest": fingerprint(repr(latest.rows).encode()),
            "total": latest.total,
        }

    def _listing(self, filters: dict[str, object]) -> Iterator[list[PostRecord]]:
        for page in self._api.pages("posts", filters | {"_fields": FIELDS}):
            self.page_count = page.pages
            if not filters:
                self._totals.add(page.total)
            rows = {str(row["id"]): row for row in page.rows}
            yield list(self._records([row for id, row in rows.items() if id not in self._seen]))

    def _records(self, rows: list[Row]) -> Iterator[PostRecord]:
        self._api.learn_names(self._names, rows)
        for row in rows:
            self._seen.add(str(row["id"]))
            yield record(row, self._names)
