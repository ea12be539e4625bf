"""Time the commands and the pages, and Annif right after them if its Python is given.

python -m benchmarks.speed [BENCH [ANNIF_PYTHON]]
"""

import json
import re
import sqlite3
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psutil

from benchmarks import sets
from benchmarks.installation import Installation

POSTS_REVIEWED = 40


def timed(site: Installation, *arguments: object) -> float:
    """Run a command, start-up included, and print its time and its processes' peak memory."""
    start, peak = time.perf_counter(), 0
    with site.spawn(*arguments) as command:
        reader = threading.Thread(target=command.communicate)
        reader.start()
        while reader.is_alive():
            with suppress(psutil.Error):
                parent = psutil.Process(command.pid)
                peak = max(peak, sum(one.memory_info().rss for one in [parent, *parent.children()]))
            reader.join(0.05)
    seconds = time.perf_counter() - start
    if command.returncode:
        sys.exit(f"{arguments[0]} failed")
    print(f"{arguments[0]}: {seconds:.1f} s, {peak / 2**20:.0f} MB", flush=True)
    return seconds


def time_pages(site: Installation, sizes: list[int]) -> None:
    """Review posts of the blogs nearest to these sizes, over HTTP."""
    server, link = site.start()
    with server, closing(sqlite3.connect(site.folder / "tagwright.sqlite3")) as database:
        try:
            # Tag generation for every blog would run for a minute; it is timed here instead.
            start = time.perf_counter()
            while database.execute("SELECT 1 FROM jobs_job WHERE finished_at IS NULL").fetchall():
                time.sleep(0.2)
            print(f"tag generation: {time.perf_counter() - start:.0f} s")
            blogs = database.execute(
                "SELECT count(*), blog_id FROM corpus_post GROUP BY 2"
            ).fetchall()
            _review(link, [min(blogs, key=lambda blog: abs(blog[0] - size)) for size in sizes])
        finally:
            server.terminate()


def _review(link: str, blogs: list[tuple[int, int]]) -> None:
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    times: dict[str, list[float]] = defaultdict(list)

    def visit(kind: str, address: str, **form: str) -> str:
        start = time.perf_counter()
        with browser.open(urljoin(link, address), urlencode(form).encode() or None) as response:
            page = response.read().decode()
        times[kind].append(1000 * (time.perf_counter() - start))
        return page

    visit("sign in", link)
    for size, blog in blogs:
        times.clear()
        listing = visit("list", f"/blogs/{blog}/")
        address = re.findall(r'href="(/posts/\d+/)', listing)[0]
        for number in range(min(POSTS_REVIEWED, size - 1)):
            page = visit("review", address)
            [token], [accept, *_] = (
                re.findall(p, page) for p in (r'data-csrf="(\w+)', r"/showings/\d+/accept/")
            )
            visit("decide", accept, tag=f"tag {number % 5}", csrfmiddlewaretoken=token)
            [address] = re.findall(r'rel="next" href="([^"]+)', page)
            if number % 4 == 0:
                visit("list", f"/blogs/{blog}/?tab=promising")
                visit("whole blog", f"/blogs/{blog}/review/")
                visit("home", "/")
        for kind, values in times.items():
            slow = quantiles(values, n=20, method="inclusive")[-1]
            print(f"{size} posts, {kind}: median {median(values):.0f} ms, 95th {slow:.0f} ms")


if __name__ == "__main__":
    bench = sets.bench_folder()
    posts = bench / "blogs/next-post.jsonl.gz"
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch) / "data")
        site.output("migrate")
        learning = timed(site, "import_blog", bench / "blogs/corpus.jsonl.gz") + timed(site, "fit")
        rate = len(sets.read(posts)) / timed(site, "suggest", posts, "--top", 10)
        print(f"Tagwright: import and fit in {learning:.1f} s, {rate:.0f} posts/s")
        (Path(scratch) / "one.jsonl").write_text(json.dumps(sets.read(posts)[0]))
        timed(site, "suggest", Path(scratch) / "one.jsonl")
        timed(site, "export_corpus")
        timed(site, "suggest_blogs")
        time_pages(site, [30, 3000])
        if sys.argv[2:]:
            peer = [
                sys.argv[2],
                "-B",
                bench / "annif_peer.py",
                bench / "blogs",
                Path(scratch) / "annif",
                "pooled",
            ]
            subprocess.run(list(map(str, peer)), check=True)
