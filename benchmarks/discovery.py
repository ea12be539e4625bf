"""Time discovery with everything in the `blogs` corpus listed, and with ten copies of it.

python -m benchmarks.discovery [BENCH]

Times are this process's processor time, which includes SQLite's and leaves out HTTP. Each copy
has blogs of its own but the same tags, so every tag's lists grow tenfold.
"""

import json
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django

from benchmarks import sets
from benchmarks.installation import Installation

COPIES, VISITS = 10, 9
PAGES = {
    "front page": "",
    "tag": "tags/?tag=linux",
    "tag, last page": "tags/?tag=community&page=50",
    "tag, blogs": "tags/?tag=linux&show=blogs",
    "two tags": "tags/?tag=software+carpentry&tag=community",
    "mistyped tag": "tags/?tag=pyhton",
    "completion": "completions/?q=s",
    "feed": "feed/?tag=linux",
    "largest blog": "blogs/{blog}/",
    "post": "posts/{post}/",
}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def add_copies(site: Installation, numbers: range) -> None:
    posts, path = sets.read(sets.bench_folder() / "blogs/corpus.jsonl.gz"), site.folder / "in.jsonl"
    with path.open("w") as file:
        for number in numbers:
            for post in posts:
                # Copies are cut short to spare the disk: only a post's opening is shown.
                text = post["text"][:500] if number else post["text"]
                print(
                    json.dumps(post | {"blog": f"{post['blog']} {number}", "text": text}), file=file
                )
    site.output("import_blog", path)


def measure() -> None:
    from django.db import transaction
    from django.test import Client

    from corpus.changes import touch
    from corpus.models import Blog, Post
    from suggestions.decisions import Choice, record
    from suggestions.discovery.models import Profile

    @transaction.atomic
    def set_listed(ids: list[int], listed: bool) -> None:
        Blog.objects.filter(pk__in=ids).update(listed=listed)
        touch(ids, posts=True)

    def visit(path: str) -> None:
        assert client.get(f"/discover/{path}").status_code in (200, 404)

    new = list(Blog.objects.filter(listed=False).values_list("pk", flat=True))
    times = {f"list {len(new)} blogs": milliseconds(partial(set_listed, new, True))}
    blog, client = Profile.objects.order_by("-posts", "pk")[0].blog, Client(HTTP_HOST="localhost")
    posts = list(blog.posts.values_list("pk", flat=True)[:VISITS])
    for name, path in PAGES.items():
        page = partial(visit, path.format(blog=blog.pk, post=posts[0]))
        times[name] = median(milliseconds(page) for _ in range(VISITS))
    for state, verb, listed in (("listed", "unlist", False), ("unlisted", "list", True)):
        choices = [[Choice(post, f"{state} {len(new)}", "accepted")] for post in posts]
        decisions = [milliseconds(partial(record, blog, one, blog.owner)) for one in choices]
        times[f"decision, {state}"] = median(decisions)
        times[f"{verb} the largest blog"] = milliseconds(partial(set_listed, [blog.pk], listed))
    size = Post.objects.count()
    for name, value in times.items():
        print(f"{size} posts, {name}: {value:.0f} ms", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch))
        site.output("migrate")
        os.environ.clear()
        os.environ.update(site.environment)
        django.setup()
        for numbers in (range(1), range(1, COPIES)):
            add_copies(site, numbers)
            measure()
