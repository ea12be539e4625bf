"""A corpus of any size, synthesised from the real ones. It serves for timing only.

Each made-up blog mixes runs of posts from two real blogs. A fifth of its tags are its own, and
each post gains words that few others have, so that both vocabularies grow with the corpus.
"""

import json
import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from benchmarks import sets

_SIZES = [30, 60, 100, 200, 400, 1000]


def posts(bench: Path) -> Iterator[sets.Post]:
    """Without end, and always the same, so a small corpus is the start of a larger one."""
    real = list(sets.by_blog(sets.read(bench / "blogs/corpus.jsonl.gz")).values())
    chance = random.Random(0)
    for blog in count():
        size, mixed = chance.choice(_SIZES), []
        for source in chance.choices(real, [len(one) ** 0.5 for one in real], k=2):
            start = chance.randrange(max(1, len(source) - size // 2))
            mixed += source[start : start + size // 2]
        for number, post in enumerate(mixed):
            rare = " ".join(f"w{int(chance.paretovariate(0.3)):x}" for _ in range(10))
            yield post | {
                "id": str(number),
                "blog": f"synthetic {blog}",
                "text": f"{post['text']} {rare}",
                "tags": [
                    name if sets.number(f"{blog} {name}") % 5 else f"{name} {blog}"
                    for name in post["tags"]
                ],
            }


def write(bench: Path, size: int, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(post) + "\n" for post in islice(posts(bench), size))
