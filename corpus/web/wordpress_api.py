"""Requests to the public REST API of a WordPress site, self-hosted or on WordPress.com."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from corpus.importers.values import unescape, web_address
from corpus.importers.wordpress_body import title_text
from corpus.web.addresses import with_query
from corpus.web.failures import NotThereError
from corpus.web.http import Client, Response
from corpus.web.wordpress_posts import term_ids
from tagger_site.database import batches

Row: TypeAlias = dict[str, Any]

PER_PAGE = 100  # The API's maximum.
WORDPRESS_COM = "https://public-api.wordpress.com"

_NO_SUCH_PAGE = 400
UNREADABLE = "The site's WordPress API sent an answer that could not be read."


@dataclass(frozen=True)
class Listing:
    rows: list[Row]  # Each has an id.
    total: int
    pages: int

    @property
    def ids(self) -> set[int]:
        return {row["id"] for row in self.rows}


def wordpress_com_root(host: str) -> str:
    return f"{WORDPRESS_COM}/wp/v2/sites/{host}/"


class Api:
    def __init__(self, client: Client, root: str) -> None:
        self._client, self._root = client, root
        prefix = wordpress_com_root("").removesuffix("/")
        self._wordpress_com_site = root.removeprefix(prefix) if root.startswith(prefix) else ""

    def site(self) -> tuple[str, str]:
        """The site's title and address."""
        if self._wordpress_com_site:
            url, field = f"{WORDPRESS_COM}/rest/v1.1/sites/{self._wordpress_com_site}", "URL"
        else:
            url, field = self.url("", {"_fields": "name,home"}), "home"
        about = self._get(url).json()
        if not isinstance(about, dict) or not (home := web_address(str(about.get(field)))):
            raise NotThereError(UNREADABLE)
        return title_text(str(about.get("name") or "")), home

    def listing(self, resource: str, query: dict[str, object]) -> Listing:
        route = resource if self._wordpress_com_site else f"wp/v2/{resource}"
        response = self._get(self.url(route, query))
        rows = response.json()
        if not isinstance(rows, list) or not all(
            isinstance(row, dict) and isinstance(row.get("id"), int) for row in rows
        ):
            raise NotThereError(UNREADABLE)
        return Listing(rows, _count(response, "X-WP-Total"), _count(response, "X-WP-TotalPages"))

    def pages(self, resource: str, query: dict[str, object]) -> Iterator[Listing]:
        # By id, since posts that share a date can swap places between two requests.
        query = query | {"orderby": "id", "per_page": PER_PAGE}
        page = Listing([], 0, 0)
        for number in count(1):
            previous = page
            try:
                page = self.listing(resource, query | {"page": number})
            except NotThereError as error:
                if error.status == _NO_SUCH_PAGE and number > max(previous.pages, 1):
                    return
                raise
            if page.rows and page.ids == previous.ids:
                raise NotThereError("The site sends the same page again and again.")
            yield page
            # A page lacks what the reader may not see, so even an empty one need not be the last.
            # But a proxy may drop the header that counts the pages.
            if number >= page.pages if page.pages else len(page.rows) < PER_PAGE:
                return

    def term_names(self, taxonomy: str, ids: Sequence[int]) -> dict[int, str]:
        """A term that the site does not show has an empty name."""
        names = dict.fromkeys(ids, "")
        for batch in batches(ids, PER_PAGE):
            query = {"include": ",".join(map(str, batch)), "per_page": PER_PAGE}
            for row in self.listing(taxonomy, query | {"_fields": "id,name"}).rows:
                names[row["id"]] = unescape(str(row.get("name") or ""))
        return names

    def learn_names(self, known: dict[str, dict[int, str]], posts: Sequence[Row]) -> None:
        """Add the posts' terms to the names that are `known` for each taxonomy."""
        for taxonomy, names in known.items():
            used = {one for post in posts for one in term_ids(post, taxonomy)}
            names |= self.term_names(taxonomy, sorted(used - names.keys()))

    def _get(self, url: str) -> Response:
        return self._client.get(url)

    def url(self, route: str, query: dict[str, object]) -> str:
        root = urlsplit(self._root)
        if "rest_route=" in root.query:
            return with_query(self._root, {"rest_route": f"/{route}"} | query)
        return with_query(root._replace(path=f"{root.path.rstrip('/')}/{route}").geturl(), query)


def _count(response: Response, header: str) -> int:
    value = response.headers.get(header, "")
    return int(value) if value.isdecimal() and len(value) < 10 else 0
