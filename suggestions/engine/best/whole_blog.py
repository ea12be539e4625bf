"""Best for a blog as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import sqrt
from pathlib import Path

import numpy as np

from suggestions.engine import storage
from suggestions.engine.best.blog_evidence import BlogEvidence
from suggestions.engine.best.method import Best
from suggestions.engine.best.ranker import Ranker
from suggestions.engine.snapshot import Query, Result, Suggestion
from suggestions.engine.suggesting import NO_WORDS, distinct
from suggestions.engine.view import BlogView

SHIPPED_FOLDER = Path(__file__).with_name("shipped_for_blogs")
_PER_POST = 25
_MOST_USED = 0.95  # The score of the blog's commonest tag.


@cache
def shipped() -> Ranker:
    return storage.load(Ranker, SHIPPED_FOLDER)


@dataclass(frozen=True)
class BestForBlogs:
    """New tags are scored by a network that learned to find blogs' main tags again once they were
    hidden, and the blog's own by how much it uses them. Neither is a calibrated probability."""

    sample: int = 16  # Posts that are read, spread over the archive.

    def __post_init__(self) -> None:
        if not 1 <= self.sample <= 100:
            raise ValueError("sample must be from 1 to 100")

    def suggest_blog(
        self, view: BlogView, rejected: Sequence[str] = (), depth: int | None = None
    ) -> Result:
        evidence, names = self.evidence(view), view.vocabulary.names
        most = max(view.own_tags.values(), default=1)
        offered = [
            Suggestion(names[tag], _MOST_USED * sqrt(uses / most), own=True, uses=uses)
            for tag, uses in view.own_tags.most_common(depth)
        ]
        if evidence.found:
            odds = shipped().log_odds(evidence.features())
            scores = (1 / (1 + np.exp(-odds.clip(min=-50)))).tolist()
            new = zip(evidence.found.values(), scores, strict=True)
            offered += [replace(one, score=score) for one, score in new]
        best = distinct(view, sorted(offered, key=lambda one: -one.score), rejected, None)
        return Result(best, "" if offered else NO_WORDS)

    def evidence(self, view: BlogView) -> BlogEvidence:
        posts, tags = view.layer.posts, defaultdict(list)
        for tagging in view.taggings:
            tags[tagging.post].append(tagging.name)
        count = min(self.sample, len(posts))
        places = np.argsort(posts.days)[np.linspace(0, len(posts) - 1, count).astype(int)]
        ids = posts.ids[places].tolist()
        queries = [
            Query(*text, tags[post], post=post, day=day)
            for post, day, text in zip(
                ids, posts.days[places].tolist(), view.layer.read_texts(ids), strict=True
            )
        ]
        return BlogEvidence(view, Best().suggest_posts(view, queries, _PER_POST))
