"""Fifty reviewers at once on the `blogs` corpus, while the operator forces one refit after another.

python -m benchmarks.crowd [BENCH]

That is SQLite with `start`. Under `scripts/with-servers` it is PostgreSQL with `serve`, Redis and
two workers. Each reviewer has an account and one of the largest blogs, and every fifth two tabs.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from http.client import HTTPException
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from benchmarks import sets
from benchmarks.blogger import Blogger
from benchmarks.installation import Installation, free_port
from benchmarks.reviewers import Reviewer, audit

REVIEWERS, SECONDS = 50, 60
PACES = {"At a human pace": 3, "With no pause": 0}

_ACCOUNTS = """
import json
from django.contrib.auth.models import User
from django.db.models import Count
from corpus.models import Blog
from tagger_site.accounts import account, sign_in_link
links = [(sign_in_link(account(), {port}), 0)]
for blog in Blog.objects.annotate(size=Count("posts")).order_by("-size", "pk")[:{count}]:
    user = User.objects.create_user(f"reviewer{{blog.pk}}")
    Blog.objects.filter(pk=blog.pk).update(owner=user)
    links.append((sign_in_link(user, {port}), blog.pk))
print(json.dumps(links))"""


class Crowd:
    def __init__(self, site: Installation, links: Sequence[tuple[str, int]]) -> None:
        self.site, self._operator = site, Blogger(links[0][0])
        self.reviewers = [
            Reviewer(link, blog, two_tabs=number % 5 == 0)
            for number, (link, blog) in enumerate(links[1:])
        ]
        self.errors: list[str] = []

    def review(self, enough: Callable[[], bool]) -> None:
        """Each does one post at least."""

        def work(reviewer: Reviewer) -> None:
            while True:
                try:
                    reviewer.review_post()
                except (OSError, HTTPException) as error:
                    self.errors.append(str(error))
                    reviewer.card = {}
                if enough():
                    return

        with ThreadPoolExecutor(len(self.reviewers)) as pool:
            working = [pool.submit(work, one) for one in self.reviewers]
            while wait(working, timeout=0.5).not_done:
                self.keep_fitting()
        for one in working:
            one.result()

    def keep_fitting(self) -> None:
        if not self.jobs("task = 'suggestions.fit' AND state = 'running'"):
            self._operator.post("/admin/suggestions/modelversion/refit/")

    def jobs(self, condition: str) -> int:
        return self.site.rows(f"SELECT count(*) FROM jobs_job WHERE {condition}")[0][0]

    def fits(self) -> int:
        return self.site.rows("SELECT count(*) FROM suggestions_modelversion")[0][0]

    def audit(self) -> tuple[int, int]:
        return audit(self.site, (one for each in self.reviewers for one in each.confirmed))


@contextmanager
def gathered(site: Installation, corpus: Path, count: int) -> Iterator[Crowd]:
    port = free_port()
    site.output("migrate")
    site.output("import_blog", corpus)
    links = site.output("shell", "-v0", "-c", _ACCOUNTS.format(port=port, count=count))
    site.output("fit")
    with site.serving(port):
        yield Crowd(site, json.loads(links))


def measure(crowd: Crowd, label: str, pause: float) -> None:
    for one in crowd.reviewers:
        one.pause = pause
        one.times.clear()
    crowd.errors.clear()
    crowd.keep_fitting()
    start, fits = time.perf_counter(), crowd.fits()
    crowd.review(lambda: time.perf_counter() > start + SECONDS)
    seconds, (lost, extra) = time.perf_counter() - start, crowd.audit()
    times = {
        kind: [value for one in crowd.reviewers for value in one.times[kind]]
        for kind in ("post", "showing", "decision", "leaving")
    }
    failed = crowd.jobs("state = 'failed'")
    print(f"{label}: {len(crowd.reviewers)} reviewers for {seconds:.0f} s")
    print(f"  {len(crowd.errors)} errors, {lost} decisions lost, {extra} stored unconfirmed")
    print(f"  {crowd.fits() - fits} fits finished, {failed} jobs failed")
    for kind, values in times.items():
        cuts = quantiles(values, n=20, method="inclusive")
        figures = f"median {cuts[9]:.0f} ms, 95th {cuts[-1]:.0f} ms, worst {max(values):.0f} ms"
        print(f"  {kind}: {len(values) / seconds:.1f} a second, {figures}", flush=True)
    if crowd.errors or lost or extra or failed:
        sys.exit(f"Failed. Errors: {dict(Counter(crowd.errors))}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch) / "data")
        with gathered(site, sets.bench_folder() / "blogs/corpus.jsonl.gz", REVIEWERS) as crowd:
            for label, pause in PACES.items():
                measure(crowd, label, pause)
