"""Time import, fit and one post's suggestions on synthetic corpora of growing size.

python -m benchmarks.scale [BENCH [SIZE ...]]
"""

import json
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import sets, synthetic
from benchmarks.installation import Installation
from benchmarks.speed import timed

SIZES = [10_000, 100_000, 1_000_000]
_BLOGS_ASKED = 20  # The first, which every size has.


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def time_pages() -> None:
    """Runs inside the installation."""
    from django.test import Client

    from corpus.models import Blog
    from suggestions.deciding.decisions import Choice, record

    client = Client(SERVER_NAME="localhost")
    first, later, decisions = list[float](), list[float](), list[float]()
    for blog in Blog.objects.order_by("pk")[:_BLOGS_ASKED]:
        client.force_login(blog.owner)
        for number, post in enumerate(blog.posts.order_by("pk")[:6]):

            def show(url: str = post.get_absolute_url()) -> None:
                assert client.get(url).status_code == 200

            def decide(blog: Blog = blog, post: int = post.pk) -> None:
                record(blog, [Choice(post, "timed", "accepted")], blog.owner)

            (later if number else first).append(milliseconds(show))
            decisions.append(milliseconds(decide))
    figures = map(median, (later, first, decisions))
    print("review page {:.0f} ms, a blog's first {:.0f} ms, decision {:.0f} ms".format(*figures))


def measure(bench: Path, size: int, scratch: Path) -> None:
    print(f"{size:,} synthetic posts", flush=True)
    synthetic.write(bench, size, corpus := scratch / "corpus.jsonl")
    site = Installation(scratch / "data")
    site.output("migrate")
    timed(site, "import_blog", corpus)
    corpus.unlink()
    timed(site, "fit")
    times = []
    for post in islice(synthetic.posts(bench), 0, 5000, 700):
        (scratch / "one.jsonl").write_text(json.dumps(post | {"id": "", "tags": []}))
        times.append(milliseconds(lambda: site.output("suggest", scratch / "one.jsonl")))
    print(f"suggest, one post: {median(times):.0f} ms")
    code = "from benchmarks.scale import time_pages; time_pages()"
    print(site.output("shell", "-v", 0, "-c", code), flush=True)


if __name__ == "__main__":
    for size in list(map(int, sys.argv[2:])) or SIZES:
        with TemporaryDirectory() as scratch:
            measure(sets.bench_folder(), size, Path(scratch))
