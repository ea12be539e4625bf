"""Time the pages over HTTP on the full `blogs` corpus, for its smallest and its largest blog.

python -m benchmarks.pages [BENCH [DATA_FOLDER]]

A decision is the request that accepts a suggestion. A move is the two requests that follow it:
marking the post done, and fetching the next, scored after that decision. That is the slow case,
since the page fetches ahead while the blogger reads. DATA_FOLDER, which is copied, has the corpus
already imported.
"""

import json
import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from http.cookiejar import CookieJar
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from benchmarks import sets
from benchmarks.installation import POSTGRESQL, Installation

POSTS_REVIEWED, PAGE_VISITS = 60, 10


class Blogger:
    def __init__(self, link: str) -> None:
        self.link, self.cookies = link, CookieJar()
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.times: dict[str, list[float]] = defaultdict(list)
        self.get(link)

    def get(self, address: str, body: bytes | None = None) -> str:
        with self.browser.open(urljoin(self.link, address), body) as response:
            return response.read().decode()

    def post(self, address: str, **fields: object) -> None:
        [csrf] = [one.value for one in self.cookies if one.name == "tagwright_csrf"]
        self.get(address, urlencode(fields | {"csrfmiddlewaretoken": csrf}).encode())

    @contextmanager
    def timing(self, kind: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.times[kind].append(1000 * (time.perf_counter() - start))

    def review(self, blog: int) -> Iterator[None]:
        """Goes round the blog's posts for ever, and yields after each."""
        while True:
            page = self.get(f"/blogs/{blog}/queue/?tab=waiting")
            if "urls" not in card_in(page):
                page = self.get(f"/blogs/{blog}/queue/?tab=all")
            while urls := (card := card_in(page)).get("urls"):
                with self.timing("showing"):
                    self.post(urls["shown"], token=uuid4(), ticket=card["ticket"])
                name = unescape(re.findall(r'data-name="([^"]+)', page)[0])
                with self.timing("decision"):
                    self.post(urls["accepted"], token=uuid4(), ticket=card["ticket"], tag=name)
                with self.timing("move"):
                    self.post(urls["reviewed"], token=uuid4())
                    page = self.get(urls["next"])
                yield

    def browse(self, blog: int) -> None:
        """Each page that the blog's navigation links to, and what the review page asks for."""
        start = f"/blogs/{blog}/"
        [sections] = re.findall(r'<nav class="sections".*?</nav>', self.get(start), re.DOTALL)
        card = card_in(self.get(f"{start}queue/?tab=all"))
        tag = next(name for name, uses in card["completions"] if uses)
        pages = {name: link for link, name in re.findall(r'href="([^"]+)"[^>]*>([^<]+)', sections)}
        pages |= {
            "Posts, searched": f"{pages['Posts']}?q=the",
            "Posts with a tag": f"{pages['Posts']}?{urlencode({'tag': tag})}",
            "By tag, for a tag": f"{pages['By tag']}?{urlencode({'tag': tag})}",
            "Whole blog": f"{start}review/",
            "Words of a tag": f"{card['urls']['words']}?{urlencode({'name': tag})}",
            "Near twin": f"{card['urls']['twin']}?{urlencode({'name': f'{tag}s'})}",
            "Home": "/",
        }
        for _ in range(PAGE_VISITS):
            for name, address in pages.items():
                with self.timing(name):
                    self.get(address)

    def report(self, label: str) -> None:
        for kind, values in self.times.items():
            slow = quantiles(values, n=20, method="inclusive")[-1]
            figures = f"median {median(values):.0f} ms, 95th {slow:.0f} ms, of {len(values)}"
            print(f"{label}, {kind}: {figures}", flush=True)
        self.times.clear()


def card_in(page: str) -> dict[str, Any]:
    return json.loads(re.findall(r'<script id="card"[^>]*>(.*?)</script>', page)[0])


def time_pages(link: str, site: Installation) -> None:
    def jobs(condition: str) -> bool:
        return bool(site.rows(f"SELECT 1 FROM jobs_job WHERE {condition}"))

    def wait_while(condition: str) -> None:
        while jobs(condition):
            time.sleep(0.05)

    soon = "now()" if POSTGRESQL else "datetime('now', '+1 second')"
    due = f"finished_at IS NULL AND run_after <= {soon}"
    blogger = Blogger(link)
    sizes = sorted(site.rows("SELECT count(*), blog_id FROM corpus_post GROUP BY 2"))
    for size, blog in (sizes[0], sizes[-1]):
        wait_while(due)
        posts = blogger.review(blog)
        for _ in range(POSTS_REVIEWED):
            next(posts)
        blogger.browse(blog)
        blogger.report(f"{size} posts, at rest")
        while len(blogger.times["move"]) < POSTS_REVIEWED:
            wait_while(due)
            blogger.post("/admin/suggestions/modelversion/refit/")
            wait_while(f"{due} AND state = 'queued' AND task = 'suggestions.fit'")
            while jobs("state = 'running' AND task = 'suggestions.fit'"):
                next(posts)
        blogger.report(f"{size} posts, during a refit")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch) / "data")
        if sys.argv[2:]:
            shutil.copytree(sys.argv[2], site.folder)
        else:
            site.output("migrate")
            site.output("import_blog", sets.bench_folder() / "blogs/corpus.jsonl.gz")
        server, link = site.start()
        with server:
            try:
                time_pages(link, site)
            finally:
                server.terminate()
