"""The methods' suggestions side by side, or pooled in a blind study, scored now."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from corpus.names import tag_key
from corpus.reading import read_texts
from suggestions.asking.queries import query_for
from suggestions.asking.reasons import example_titles, reason
from suggestions.asking.scoring import LEARNING, Corpus, Scorer
from suggestions.deciding.subjects import Subject
from suggestions.engine.best.method import WORTH_A_LOOK
from suggestions.engine.methods import DEFAULT_METHOD, METHOD_NAMES
from suggestions.engine.snapshot import Result, Suggestion
from suggestions.feedback.models import Study
from suggestions.feedback.pooling import pooled
from suggestions.models import Showing
from suggestions.review.columns import Column, Offer
from suggestions.review.completions import CANDIDATES, Completion, completions, own_tags

SHOWN = 10  # As many as there are number keys.
_SUMMARIES = {
    "best": "The likeliest tags, from all the evidence",
    "socialtagger": "Tags that go with this kind of text",
    "lsa": "Tags of texts on the same themes",
    "autotag": "Tags of texts with the same words",
}
_STUDY_NOTICE = (
    "A blind study is running. To learn which method works, these are shuffled and come without "
    "reasons. Accept those that fit: your choices count as usual, and are logged for the study."
)


@dataclass(frozen=True)
class Board:
    showing: Showing  # Not saved: a page may be fetched ahead and never shown.
    columns: list[Column]
    completions: list[Completion]
    text: str  # The post's, as it was scored.

    @property
    def learning(self) -> bool:
        return any(column.note == LEARNING for column in self.columns)


def blog_shortlist(result: Result) -> Result:
    """A blog's own tags would crowd out the new ones, so each kind has its own places."""
    own = [one for one in result.suggestions if one.own][: SHOWN // 2]
    new = [one for one in result.suggestions if not one.own][:SHOWN]
    return Result(sorted(own + new, key=lambda one: -one.score), result.note)


def _leading(result: Result) -> Result:
    """Best weighs own and new tags on one scale, so a well-tagged blog is spared weak guesses."""
    rest = result.suggestions[SHOWN:]
    new = [one for one in rest if not one.own and one.score >= WORTH_A_LOOK][: SHOWN // 2]
    return Result(result.suggestions[:SHOWN] + new, result.note)


def board_of(subject: Subject) -> Board:
    scorer = Scorer(Corpus(), subject.blog)
    study = Study.objects.covering(subject.blog)
    methods = scorer.corpus.methods
    settled = {key: one for key, one in subject.standings.items() if one.settled}
    if subject.post:
        [(title, text)] = read_texts([subject.post.pk])
        query = query_for(subject.post, title, text, subject.standings)
        deep = {
            name: scorer.posts(how, [query], CANDIDATES if name == DEFAULT_METHOD else SHOWN)[0]
            for name, how in methods.posts.items()
        }
        results = {name: Result(one.suggestions[:SHOWN], one.note) for name, one in deep.items()}
        shortlists = {name: how.shortlist(results[name]) for name, how in methods.posts.items()}
        query = replace(query, rejected=[one.name for one in settled.values() if not one.present])
        # In a study, the order of Best's candidates would give its suggestions away.
        candidates = [] if study else deep[DEFAULT_METHOD].suggestions
        known = completions(scorer.view(), query, candidates)
    else:
        deep = {name: scorer.whole_blog(how, CANDIDATES) for name, how in methods.blogs.items()}
        shortlists = results = {
            name: (_leading if name == DEFAULT_METHOD else blog_shortlist)(result)
            for name, result in deep.items()
        }
        known, text = own_tags(scorer.view()), ""

    showing = Showing(blog=subject.blog, post=subject.post, model_version=scorer.version)
    if study:
        columns = [_blind(showing, study, results, settled, scorer)]
    else:
        columns = _side_by_side(showing, results, shortlists, settled)
    return Board(showing, columns, known, text)


def _side_by_side(
    showing: Showing,
    results: dict[str, Result],
    shortlists: dict[str, Result],
    settled: Collection[str],
) -> list[Column]:
    """A column for each method, which the showing is made to record."""
    titles, unit = example_titles(results.values()), "post" if showing.post else "blog"

    def column(method: str) -> Column:
        likely = shortlists[method].suggestions
        ranked = sorted(results[method].suggestions, key=lambda one: one not in likely)
        offers = [
            Offer(
                one.name,
                reason(one, titles, unit),
                not one.own,
                one.score,
                one.words,
                one not in likely,
                rank,
            )
            for rank, one in enumerate(ranked, start=1)
        ]
        chances = method == DEFAULT_METHOD and unit == "post"
        title, note = METHOD_NAMES[method], shortlists[method].note
        return Column(method, title, _SUMMARIES[method], offers, note, chances)

    columns = list(map(column, results))
    showing.offers = {one.method: _logged(one.offers) for one in columns}
    showing.uncounted = {
        one.method: [
            offer.rank for offer in one.offers if offer.runner_up or tag_key(offer.name) in settled
        ]
        for one in columns
    }
    return columns


def _blind(
    showing: Showing,
    study: Study,
    results: dict[str, Result],
    settled: Collection[str],
    scorer: Scorer,
) -> Column:
    """One column of bare names. Only the showing knows where they came from."""
    tops = {
        method: [one for one in result.suggestions if tag_key(one.name) not in settled]
        for method, result in results.items()
    }
    pool = pooled(
        {method: top[: study.depth] for method, top in tops.items()},
        f"{study.pk} {showing.blog_id} {showing.post_id}",
        scorer.view().layer.analyzer.twin_key,
    )
    showing.study, showing.pool = study, pool.names
    showing.offers = {method: _logged(top) for method, top in pool.lists.items()}
    offers = [Offer(name, "", False, 0, "", rank=at) for at, name in enumerate(pool.names, start=1)]
    learning = any(one.note == LEARNING for one in results.values())
    note = LEARNING if learning else "" if offers else "There is nothing to suggest."
    return Column(Showing.POOL, "Suggestions", _STUDY_NOTICE, offers, note)


def _logged(offers: Sequence[Offer | Suggestion]) -> list[list[object]]:
    return [[one.name, round(one.score, 4)] for one in offers]
