"""The state of a blog's tags, and what is most worth doing about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from corpus.models import Blog, Post
from corpus.vocabulary import vocabulary
from suggestions.review.listing import Listing
from suggestions.tidying.proposals import proposals, spellings_of

MOST_USED = 12
_BANDS = [
    ("1 post", 1),
    ("2 posts", 2),
    ("3–5 posts", 5),
    ("6–10 posts", 10),
    ("11–50 posts", 50),
    ("Over 50 posts", float("inf")),
]
_OTHER_STEPS = 3
_FEW_RARE_TAGS = 5  # Any blog has that many new tags.
_SHORT_QUEUE = 20  # Quicker to review than to preview in bulk.


class Bar(NamedTuple):
    label: str
    size: int


@dataclass(frozen=True)
class TagFigures:
    total: int
    most_used: list[Bar]  # Posts for each tag.
    by_use: list[Bar]  # Tags for each band.
    merges: int

    @property
    def used_once(self) -> int:
        return self.by_use[0].size


def tag_figures(blog: Blog) -> TagFigures:
    return _tag_figures(blog, blog.revision)


@lru_cache(maxsize=64)
def _tag_figures(blog: Blog, _revision: int) -> TagFigures:
    terms = vocabulary(blog)
    uses = [Bar(term.name, len(term.posts)) for term in terms.values()]
    merges = proposals(blog, spellings_of(terms))
    return TagFigures(len(uses), uses[:MOST_USED], _by_use(uses), len(merges))


def _by_use(uses: Sequence[Bar]) -> list[Bar]:
    bars: list[Bar] = []
    for label, most in _BANDS:
        bars.append(Bar(label, sum(one.size <= most for one in uses) - sum(n for _, n in bars)))
    return bars


def first_untagged(blog: Blog) -> Post | None:
    """A post that was reviewed and left without tags needs no more work."""
    return Listing(blog, "untagged").posts().filter(visit=None).first()


def next_steps(
    counts: dict[str, int], tags: TagFigures, untagged: Post | None, unwritten: bool, blind: bool
) -> list[str]:
    """The most useful first. Twins lead, since they split the evidence for every suggestion.
    A `blind` study pauses the pages for many posts."""
    mostly_bare = counts["untagged"] > max(_SHORT_QUEUE, counts["all"] / 2)
    worthwhile = {
        "merge": tags.merges,
        "subjects": untagged and mostly_bare and not blind,
        "untagged": untagged and counts["untagged"] < counts["all"],  # Else it is the same queue.
        "review": counts["waiting"],
        "skipped": counts["skipped"],
        "write": unwritten,
        "bulk": counts["waiting"] > _SHORT_QUEUE and not blind,
        "once": tags.used_once > _FEW_RARE_TAGS,
        "draft": True,
        "by_tag": counts["all"] and not mostly_bare and not blind,
    }
    return [step for step, useful in worthwhile.items() if useful][: 1 + _OTHER_STEPS]
