"""Time learning and suggesting, beside Annif if its Python is given.

python -m benchmarks.speed [BENCH [ANNIF_PYTHON]]
"""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

import psutil

from benchmarks import sets
from benchmarks.installation import Installation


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


def rates(site: Installation, posts: Path) -> list[float]:
    """Posts a second in five runs. Watching their memory would take a share of their cores."""
    runs = repeat(lambda: site.output("suggest", posts, "--top", 10), repeat=5, number=1)
    count = len(sets.read(posts))
    print("suggest:", *(f"{count / seconds:.0f}" for seconds in runs), "posts/s", flush=True)
    return [count / seconds for seconds in runs]


if __name__ == "__main__":
    bench = sets.bench_folder()
    posts = bench / "blogs/next-post.jsonl.gz"
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch) / "data")
        site.output("migrate")
        learning = timed(site, "import_blog", bench / "blogs/corpus.jsonl.gz") + timed(site, "fit")
        timed(site, "suggest", posts, "--top", 10)
        found = rates(site, posts)
        if sys.argv[2:]:
            peer = [bench / "annif_peer.py", bench / "blogs", Path(scratch) / "annif", "pooled"]
            subprocess.run([sys.argv[2], "-B", *map(str, peer)], check=True)
            found += rates(site, posts)  # A machine's speed drifts in the minutes that Annif takes.
        print(f"Tagwright: import and fit in {learning:.1f} s, {median(found):.0f} posts/s")
