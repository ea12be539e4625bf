"""Benchmark sets in memory, and validation splits cut from their corpora."""

import gzip
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias
from zlib import crc32

from corpus.names import distinct_names, tag_key
from suggestions.engine.languages import detect_language
from suggestions.engine.layer import Layer
from suggestions.engine.model import Model
from suggestions.engine.snapshot import Posts, Query, Snapshot, Tagging
from suggestions.engine.trials import splits
from suggestions.engine.view import BlogView

Post: TypeAlias = dict[str, Any]

DEFAULT_BENCH = Path(__file__).resolve().parents[2] / "shared" / "bench"


def bench_folder() -> Path:
    """The command's first argument, or else the folder beside the checkout."""
    return Path(sys.argv[1]) if sys.argv[1:] else DEFAULT_BENCH


def read(path: Path) -> list[Post]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def by_blog(posts: Sequence[Post]) -> dict[str, list[Post]]:
    """Each blog's posts, oldest first."""
    blogs = defaultdict(list)
    for post in sorted(posts, key=lambda post: post["date"]):
        blogs[post["blog"]].append(post)
    return blogs


def by_mentions(tag: str, posts: Sequence[Post]) -> list[Post]:
    """Those that name the tag most come first."""
    words = tag.casefold().replace("-", " ")
    return sorted(
        posts, key=lambda post: -f"{post['title']} {post['text']}".casefold().count(words)
    )


def number(text: str) -> int:
    return crc32(text.encode())


def post_number(post: Post) -> int:
    return number(post["blog"]) % 2**30 << 32 | number(post["id"])


def digest(post: Post) -> int:
    return number(post["title"] + post["text"])


def day(post: Post) -> float:
    return (date.fromisoformat(post["date"]) - date(1970, 1, 1)).days


def snapshot(posts: Sequence[Post]) -> Snapshot:
    texts = {post_number(post): (post["title"], post["text"]) for post in posts}
    return Snapshot(
        Posts.of(
            (post_number(post), number(post["blog"]), digest(post), day(post)) for post in posts
        ),
        [
            Tagging(number(post["blog"]), post_number(post), tag_key(name), name)
            for post in posts
            for name in distinct_names(post["tags"])
        ],
        lambda ids: (texts[post] for post in ids),
    )


def view_of(model: Model, blog: str, own: Sequence[Post], asked: Sequence[Post] = ()) -> BlogView:
    own_snapshot = snapshot(own)
    language = "" if own else detect_language(post["text"] for post in asked)
    return BlogView(Layer(model, number(blog), own_snapshot, language), own_snapshot.taggings)


def query(post: Post, tags: Sequence[str] = ()) -> Query:
    return Query(post["title"], post["text"], tags, day=day(post))


@dataclass(frozen=True)
class Split:
    """A corpus to fit, and tagged posts held out of it."""

    corpus: list[Post]
    next_post: list[Post]

    def views(self, model: Model, held_out: list[Post]) -> Iterator[tuple[BlogView, list[Post]]]:
        own = by_blog(self.corpus)
        for blog, posts in by_blog(held_out).items():
            yield view_of(model, blog, own.get(blog, []), posts), posts


def validation_split(posts: Sequence[Post]) -> Split:
    """The experiments' split by blog, and then their split by time of the other blogs."""
    unseen = splits.by_blog(snapshot(posts))
    later = splits.by_time(unseen.training)
    numbered = {post_number(post): post for post in posts}
    parts = later.training, splits.sample(later.held_out)
    return Split(*([numbered[post] for post in part.posts.ids.tolist()] for part in parts))
