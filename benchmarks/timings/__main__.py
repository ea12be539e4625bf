"""Time every feature through the pages, the API and the commands, and print one table.

python -m benchmarks.timings [BENCH]

The smallest and the largest blog of the `blogs` corpus are static sites inside that corpus. Times
are the clock's: pages and the API over HTTP, with redirects followed, and commands with their
start-up. Nothing is warmed up. Each round has other posts, tags and words, and begins once the
background jobs that are due have ended.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import sets
from benchmarks.blogger import Blogger, timed
from benchmarks.installation import Installation
from benchmarks.timings import changes, interfaces, pages, site_wide
from benchmarks.timings.samples import Sample, wait_for_jobs
from benchmarks.timings.table import table

WHOLE = "Whole corpus"


def measure(scratch: Path) -> str:
    corpus = sets.bench_folder() / "blogs/corpus.jsonl.gz"
    small, *others, large = sorted(sets.by_blog(sets.read(corpus)).values(), key=len)
    site = Installation(scratch / "data")
    site.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Else each command compiles itself.
    samples = [Sample(site, posts, scratch) for posts in (small, large)]
    whole: dict[str, list[float]] = defaultdict(list)

    rest = scratch / "rest.jsonl"
    rest.write_text("".join(json.dumps(post) + "\n" for posts in others for post in posts))
    with timed(whole["`migrate`, on a new installation"]):
        site.output("migrate")
    with timed(whole["`import_blog`"]):
        site.output("import_blog", rest)
    for sample in samples:
        sample.import_folder()
    with timed(whole["`fit`"]):
        site.output("fit")
    with timed(whole["`start`, until the first page"]):
        server, link = site.start()
        blogger = Blogger(link)
    with server:
        try:
            with timed(whole["Store suggestions for every post"]):
                wait_for_jobs(site)
            for part in (pages.browse, changes.change, interfaces.call, pages.review_in_refit):
                for sample in samples:
                    print(f"{sample.name}: {part.__name__}", file=sys.stderr)
                    wait_for_jobs(site)
                    blogger.times = sample.times
                    part(blogger, sample)
            blogger.times = whole
            site_wide.time_all(blogger, samples[-1], scratch)
            for sample in samples:
                blogger.times = sample.times
                changes.import_anew(blogger, sample)
        finally:
            server.terminate()
    return table({one.name: one.times for one in samples} | {WHOLE: whole})


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(measure(Path(folder)))
