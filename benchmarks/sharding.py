"""What shards cost in accuracy: all real corpora in one installation, whole and then divided.

python -m benchmarks.sharding [BENCH]

Together they are under the real limit, so it is lowered. Smaller shards can only cost more.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import sets
from benchmarks.accuracy import TASKS, ask, show
from benchmarks.installation import Installation
from suggestions.engine.methods import POST_METHODS

_LIMITS = [30_000, 10_000]
_FIT = """
from django.core.management import call_command
from suggestions.fitting import shards
shards.MOST_POSTS = {}
call_command("fit")
"""

if __name__ == "__main__":
    bench = sets.bench_folder()
    with TemporaryDirectory() as scratch:
        site = Installation(Path(scratch))
        site.output("migrate")
        for name in TASKS:
            site.output("import_blog", bench / name / "corpus.jsonl.gz")
        for limit in _LIMITS:
            print(site.output("shell", "-v", 0, "-c", _FIT.format(limit)), end="")
            for task in (bench / name / task for name, tasks in TASKS.items() for task in tasks):
                for method in POST_METHODS:
                    answers = ask(
                        site, "suggest", f"{task}.jsonl.gz", "--method", method, "--top", 10
                    )
                    label = f"{task.parent.name} {task.name} {method}"
                    show(label, Path(f"{task}.truth.jsonl.gz"), answers)
