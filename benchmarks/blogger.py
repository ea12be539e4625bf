"""A blogger's browser: it sends what the pages would, and notes how long the answers take."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from html import unescape
from http.cookiejar import CookieJar
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4


@contextmanager
def timed(milliseconds: list[float]) -> Iterator[None]:
    start = time.perf_counter()
    yield
    milliseconds.append(1000 * (time.perf_counter() - start))


class Blogger:
    def __init__(self, link: str) -> None:
        self.link, self.cookies = link, CookieJar()
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.times: dict[str, list[float]] = defaultdict(list)
        self.get(link)

    def get(self, address: str, **query: object) -> str:
        return self.send(f"{address}?{urlencode(query)}" if query else address)

    def post(self, address: str, **fields: object) -> str:
        return self.send(address, urlencode(fields, doseq=True).encode(), self._csrf())

    def send(self, address: str, body: Any = None, headers: dict[str, str] | None = None) -> str:
        with self.browser.open(Request(urljoin(self.link, address), body, headers or {})) as reply:
            return reply.read().decode()

    def upload(self, path: Path) -> str:
        """Waits for the import to end, and returns its report."""
        head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{path.name}"'
        start, end = f"{head}\r\n\r\n".encode(), b"\r\n--cut--\r\n"
        headers = self._csrf() | {
            "Content-Type": "multipart/form-data; boundary=cut",
            "Content-Length": str(len(start) + path.stat().st_size + len(end)),
        }
        with path.open("rb") as file:
            body = chain([start], iter(partial(file.read, 2**20), b""), [end])
            with self.browser.open(Request(urljoin(self.link, "/import/"), body, headers)) as reply:
                progress = reply.url
        while "Importing…" in (page := self.get(progress)):
            time.sleep(0.1)
        return page

    def _csrf(self) -> dict[str, str]:
        [token] = [one.value for one in self.cookies if one.name == "tagwright_csrf"]
        return {"X-CSRFToken": token or ""}

    def timing(self, kind: str) -> AbstractContextManager[None]:
        return timed(self.times[kind])

    def review(self, blog: int, note: str = "") -> Iterator[None]:
        """Goes round the blog's posts for ever, and yields after each. A move fetches the next
        post after the decisions, which is the slow case: the page fetches ahead."""
        while True:
            with self.timing(f"Move to the next post{note}"):
                page = self.get(f"/blogs/{blog}/queue/?tab=waiting")
            if "urls" not in card_in(page):
                page = self.get(f"/blogs/{blog}/queue/?tab=all")
            while urls := (card := card_in(page)).get("urls"):
                step = partial(self.post, ticket=card["ticket"])
                step(urls["shown"], token=uuid4())
                first, second, *_ = offers_in(page)
                for action, name in (("accepted", first), ("rejected", second), ("undone", second)):
                    with self.timing(f"Accept, reject or undo{note}"):
                        step(urls[action], token=uuid4(), tag=name)
                with self.timing(f"Move to the next post{note}"):
                    step(urls["reviewed"], token=uuid4())
                    page = self.get(urls["next"])
                yield


def card_in(page: str) -> dict[str, Any]:
    return json.loads(re.findall(r'<script id="card"[^>]*>(.*?)</script>', page)[0])


def offers_in(page: str) -> list[str]:
    return list(dict.fromkeys(map(unescape, re.findall(r'data-name="([^"]+)', page))))
