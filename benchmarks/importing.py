"""Time and weigh imports of large WordPress exports, and review over HTTP meanwhile.

python -m benchmarks.importing [BENCH [MEGABYTES]]
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from filelock import FileLock

from benchmarks import sets
from benchmarks.blogger import Blogger
from benchmarks.installation import Installation
from benchmarks.wordpress_exports import write_export

LENGTHS = {"long": 20_000, "short": 200}  # Characters in a post.
PAUSE = 0.2  # Seconds between decisions.


class Browser(Blogger):
    def review_until(self, done: Callable[[], bool]) -> str:
        self.times.clear()
        for _ in self.review(1):
            if done():
                break
            time.sleep(PAUSE)
        return "; ".join(
            f"{kind} median {median(ms):.0f} ms, worst {max(ms):.0f} ms"
            for kind, ms in self.times.items()
        )


@contextmanager
def serving(posts: Sequence[sets.Post]) -> Iterator[tuple[Installation, psutil.Process, Browser]]:
    """A running site with one small blog to review."""
    with TemporaryDirectory() as scratch:
        site, small = Installation(Path(scratch) / "data"), Path(scratch) / "small.jsonl"
        blog = next(own for own in sets.by_blog(posts).values() if len(own) >= 100)
        small.write_text("".join(json.dumps(post) + "\n" for post in blog[:100]))
        for command in (["migrate"], ["import_blog", small], ["fit"]):
            site.output(*command)
        server, link = site.start()
        with server:
            try:
                browser = Browser(link)
                browser.review_until(lambda: True)  # The first page loads the model.
                yield site, psutil.Process(server.pid), browser
            finally:
                server.terminate()


def weigh(processes: Sequence[psutil.Process], done: Callable[[], bool]) -> list[int]:
    """The most memory that each process holds until `done`, in MB."""
    peaks = [0] * len(processes)
    while not done():
        with suppress(psutil.Error):
            now = [process.memory_info().rss // 2**20 for process in processes]
            peaks = list(map(max, peaks, now))
        time.sleep(0.02)
    return peaks


def measure(
    label: str, browser: Browser, work: Callable[[], str], **processes: psutil.Process
) -> float:
    """Print what `work` says, and what it cost; return its time."""
    start = time.perf_counter()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work)
        peaks = pool.submit(weigh, list(processes.values()), running.done)
        review = pool.submit(browser.review_until, running.done)
        outcome, seconds = running.result(), time.perf_counter() - start
    memory = ", ".join(
        f"{name} {mb} MB" for name, mb in zip(processes, peaks.result(), strict=True)
    )
    print(f"{label}: {seconds:.1f} s; {memory}; {outcome}\n    {review.result()}", flush=True)
    return seconds


def time_command(label: str, site: Installation, browser: Browser, export: Path) -> float:
    with site.spawn("import_blog", export) as command:

        def counts() -> str:
            return command.communicate()[0].partition("\n")[0] or sys.exit("import_blog failed")

        return measure(label, browser, counts, command=psutil.Process(command.pid))


def time_commands(posts: Sequence[sets.Post], export: Path, megabytes: float, shape: str) -> None:
    seconds, sizes = [], []
    for size in (megabytes / 10, megabytes):
        # The lock holds back the fit that follows an import, which is not what is measured.
        with serving(posts) as (site, _, browser), FileLock(site.folder / "fit.lock"):
            sizes.append(write_export(export, posts, size, LENGTHS[shape]))
            label = f"{size:.0f} MB of {shape} posts"
            seconds.append(time_command(label, site, browser, export))
            if size == megabytes:
                more, longer = sizes[1] / sizes[0], seconds[1] / seconds[0]
                print(f"    {more:.1f} times the posts took {longer:.1f} times as long")
                time_command(f"{label} again", site, browser, export)
                write_export(export, posts, size, LENGTHS[shape], folder="move")
                time_command(f"{label} at new addresses", site, browser, export)


def time_upload(posts: Sequence[sets.Post], export: Path, megabytes: float) -> None:
    write_export(export, posts, megabytes, LENGTHS["long"])
    with serving(posts) as (site, server, browser):

        def upload() -> str:
            [added] = re.findall(r"[\d,]+ added", browser.upload(export))
            return f"{added}; {len(list(site.folder.glob('uploads/*')))} uploads left"

        label = f"{megabytes:.0f} MB uploaded"
        [worker] = [child for child in server.children() if "short" in child.cmdline()]
        measure(label, browser, upload, server=server, worker=worker)


if __name__ == "__main__":
    bench = sets.read(sets.bench_folder() / "blogs/corpus.jsonl.gz")
    full_size = float(sys.argv[2]) if sys.argv[2:] else 500
    with TemporaryDirectory() as folder:
        for one in LENGTHS:
            time_commands(bench, Path(folder) / "large.xml", full_size, one)
        time_upload(bench, Path(folder) / "large.xml", full_size)
