"""From an address as it was typed to the site's API, or else its feed."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

from corpus.importers.syndication.feeds import FeedPage, parse_feed
from corpus.web.addresses import origin, resolve, shown_address, spellings
from corpus.web.clues import api_roots, clues_in_page, is_comment_feed
from corpus.web.failures import NotThereError, WebError, first_to_answer
from corpus.web.feed_reader import FeedReader
from corpus.web.http import Client, Response
from corpus.web.reader import Reader
from corpus.web.wordpress_reader import WordPressReader
from tagger_site.errors import UserError

_USUAL_FEEDS = (
    *("feed/", "feed.xml", "index.xml", "atom.xml", "rss.xml", "rss/", "feed.json"),
    *("feed/feed.xml", "feeds/all.atom.xml", "feeds/posts/default", "?feed=rss2"),
)
_MOST_LINKS = 3  # Of each kind on one page.
_FORBIDDEN = 403


def discover(client: Client, typed: str) -> tuple[str, Reader]:
    """The address in the spelling that answered, and an open reader."""
    address, first = first_to_answer(spellings(typed), partial(_first_page, client))
    return address, _Search(client).run(address, first)


def _first_page(client: Client, address: str) -> Response | NotThereError:
    try:
        return client.get(address)
    except NotThereError as error:
        if error.status != _FORBIDDEN:
            raise
        return error  # Some sites keep programs from their pages, but not from their feeds.


class _Search:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._tried: set[str] = set()
        self._finding: UserError | None = None  # A better explanation than "no feed".

    def run(self, address: str, first: Response | NotThereError) -> Reader:
        if isinstance(first, NotThereError):
            self._finding = first
            readers = self._guessed(_folders(address)[0])
        else:
            readers = self._from(address, first)
        if reader := next(readers, None):
            return reader
        raise self._finding or UserError(
            f"Found no feed and no WordPress API at {shown_address(address)}. "
            "Give the feed's own address, or import an export of the blog."
        )

    def _from(self, address: str, response: Response) -> Iterator[Reader]:
        url = response.url
        if feed := parse_feed(response.content, url):
            comments = feed.not_posts["comment"] and not feed.posts
            if not comments and not is_comment_feed(url, feed.title):
                yield from self._from_feed(address, response, feed)
                return
            url = resolve(url, feed.site_url or "/")
            response = self._client.get(url)
        yield from self._linked(response)
        # The nearest folder first, since a blog in a sub-folder may sit beneath another.
        for number, folder in enumerate(_folders(url)):
            if number and self._finding:  # The blog was found, and could not be read.
                return
            if number or folder.rstrip("/") != url.rstrip("/"):
                with suppress(NotThereError):
                    yield from self._linked(self._client.get(folder))
            yield from self._guessed(folder)

    def _from_feed(self, address: str, response: Response, feed: FeedPage) -> Iterator[Reader]:
        reader = FeedReader(self._client, address)
        has_posts = reader.start_with(response, feed)
        if not reader.secret:  # The API would show less than the secret opens.
            roots = api_roots(response, feed.generator, [])
            yield from self._opened(WordPressReader, roots)
        if has_posts:
            yield reader
        self._finding = _no_posts(address)

    def _linked(self, response: Response) -> Iterator[Reader]:
        clues = clues_in_page(response)
        yield from self._opened(WordPressReader, clues.apis)
        yield from self._opened(FeedReader, clues.feeds)

    def _guessed(self, folder: str) -> Iterator[Reader]:
        earlier = self._finding
        for path in _USUAL_FEEDS:
            yield from self._opened(FeedReader, [folder + path])
            if self._finding is not earlier and isinstance(self._finding, WebError):
                return  # Each further guess would wait as long.

    def _opened(self, kind: type[Reader], endpoints: list[str]) -> Iterator[Reader]:
        for endpoint in islice(dict.fromkeys(endpoints), _MOST_LINKS):
            if endpoint in self._tried:
                continue
            self._tried.add(endpoint)
            reader = kind(self._client, endpoint)
            try:
                if reader.open():
                    yield reader
                self._finding = _no_posts(endpoint if kind is FeedReader else reader.site_url)
            except NotThereError:
                continue
            except UserError as error:
                if isinstance(error, WebError) and error.wait:
                    raise  # The site has asked to be left alone.
                self._finding = error


def _no_posts(address: str) -> UserError:
    return UserError(f"{shown_address(address)} has no public posts yet.")


def _folders(url: str) -> list[str]:
    """Where the blog of a page may be: at the page, in the top folder, or at the root."""
    names = [name for name in urlsplit(url).path.split("/") if name]
    if names and "." in names[-1]:
        names.pop()
    # On a shared host, what lies above ~name or @name is someone else's.
    depths = [len(names), 1] + ([] if names and names[0][0] in "~@" else [0])
    paths = ("".join(f"{name}/" for name in names[:depth]) for depth in depths)
    return list(dict.fromkeys(origin(url) + path for path in paths))
