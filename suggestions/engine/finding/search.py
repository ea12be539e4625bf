"""A logistic regression over the clues. `benchmarks.by_tag` fits it and chooses its cut-offs."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.neighbours import CLOSE
from suggestions.engine.best.pairs import Features
from suggestions.engine.finding.clues import Clues
from suggestions.engine.finding.naming import Snippet
from suggestions.engine.snapshot import TextReader
from suggestions.engine.view import BlogView

SCALES_FILE = Path(__file__).with_name("scales.json")
_PER_SIMILARITY = 2.0  # What a rejection on an identical post takes off the log odds.
_GROUNDS = ("named", "salience", "name_meaning", "like_namers", "ridge", "company")
_LEAST_GROUNDS, _LEAST_LATELY = 0.15, 0.4


@dataclass(frozen=True)
class Scale:
    weights: dict[str, float]
    bias: float
    likely: float  # The score from which a post comes ticked,
    possible: float  # and from which it is listed.

    def scores(self, features: Features) -> Array:
        odds = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        odds = odds - _PER_SIMILARITY * features["rejected_alike"]
        return 1 / (1 + np.exp(-odds.clip(min=-50)))

    def listed(self, features: Features) -> Array:
        # In a small blog the bare odds pass the cut-off, even for a name that means nothing.
        grounds = np.max([features[name] for name in _GROUNDS], axis=0) > _LEAST_GROUNDS
        grounds |= features["lately"] > _LEAST_LATELY
        # A search that missed a title with the very name would look broken.
        return (grounds & (self.scores(features) >= self.possible)) | features["in_title"]

    def ticked(self, features: Features) -> Array:
        return self.listed(features) & (self.scores(features) >= self.likely)


@cache
def scales() -> dict[str, Scale]:
    """For a tag that is `used` in the blog, used `early` in its tagging, or `new`."""
    return {kind: Scale(**scale) for kind, scale in json.loads(SCALES_FILE.read_text()).items()}


@dataclass(frozen=True)
class Match:
    post: int
    likely: bool
    snippet: Snippet | None
    mentions: int  # In the text.
    example: int | None  # Failing a snippet, a like post that has the tag, or names a new one.


def find_posts(
    view: BlogView, name: str, rejected: Collection[int], read_texts: TextReader
) -> list[Match]:
    """Best first, without the `rejected` posts and those that have the tag or a twin."""
    if not len(view.layer.posts):
        return []
    clues = Clues(view, name, rejected, read_texts)
    scale = scales()[clues.kind]
    scores, listed = scale.scores(clues.features), scale.listed(clues.features)
    ticked, examples, naming = scale.ticked(clues.features), _examples(clues), clues.naming
    matches = []
    for row in np.argsort(-scores, kind="stable").tolist():
        if listed[row]:
            post, snippet = int(clues.ids[clues.places[row]]), naming.snippet(row)
            likely, mentions = bool(ticked[row]), int(naming.in_text[row])
            matches.append(
                Match(post, likely, snippet, mentions, None if snippet else examples[row])
            )
    return matches


def _examples(clues: Clues) -> list[int | None]:
    sketches = clues.archive.sketches
    having = np.flatnonzero(clues.has) if clues.has.any() else clues.places[clues.features["named"]]
    if not len(having):
        return [None] * len(clues.places)
    cosines = (sketches[clues.places] @ sketches[having].T).toarray()
    return [
        int(clues.ids[having[row.argmax()]]) if row.max() > CLOSE / 2 else None for row in cosines
    ]
