from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from suggestions.engine import storage
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.caution import cautious
from suggestions.engine.best.evidence import Evidence
from suggestions.engine.best.fading import fading
from suggestions.engine.best.naming import Namer
from suggestions.engine.best.perspective import Perspective
from suggestions.engine.best.prior import Prior
from suggestions.engine.best.ranker import Ranker
from suggestions.engine.snapshot import Query, Result
from suggestions.engine.suggesting import NO_WORDS, distinct, in_batches, ranked
from suggestions.engine.view import BlogView

SHIPPED_FOLDER = Path(__file__).with_name("shipped")
WORTH_A_LOOK = 0.15
NOTHING_LIKELY = "Nothing more stands out for this post."
# With few tags to learn from, little reaches that bar. A short list is then filled up with
# what the text itself names, down to a lower one.
_SHORT_LIST, _LEAST_GUESS = 3, 0.07


@dataclass(frozen=True)
class Learned:
    prior: Prior
    ranker: Ranker


@cache
def shipped() -> Learned:
    return storage.load(Learned, SHIPPED_FOLDER)


@dataclass(frozen=True)
class Best:
    """A score is the probability that the author would give the post that tag."""

    learned: Learned | None = None  # The shipped one, unless a benchmark brings its own.
    fade: float = 1.0  # How much rejections count.

    def __post_init__(self) -> None:
        if self.fade < 0:
            raise ValueError("fade cannot be negative")

    def suggest_posts(self, view: BlogView, queries: Sequence[Query], limit: int) -> list[Result]:
        learned = self.learned or shipped()
        seen, results = Perspective(view, learned.prior), []
        for batch in in_batches(view, queries):
            asked = Asked(seen, batch)
            evidence = Evidence(asked)
            found = evidence.candidates
            odds = cautious(learned.ranker.log_odds(evidence.features), evidence.features)
            odds -= self.fade * fading(asked, found)
            scores = 1 / (1 + np.exp(-odds.clip(min=-50)))
            namer = Namer(asked, evidence, scores)
            term_counts = np.diff(asked.tokens.bags.indptr)
            for number, rows in enumerate(ranked(found.queries, scores, len(batch))):
                barred = [*batch[number].tags, *batch[number].rejected]
                best = distinct(view, namer.suggestions(number, rows), barred, limit)
                why_none = NOTHING_LIKELY if term_counts[number] else NO_WORDS
                results.append(Result(best, "" if best else why_none))
        return results

    def shortlist(self, result: Result) -> Result:
        likely = [one for one in result.suggestions if one.score >= WORTH_A_LOOK]
        rest = result.suggestions[len(likely) :]
        guesses = [one for one in rest if one.mentions and one.score >= _LEAST_GUESS]
        likely += guesses[: max(_SHORT_LIST - len(likely), 0)]
        return Result(likely, result.note or ("" if likely else NOTHING_LIKELY))
