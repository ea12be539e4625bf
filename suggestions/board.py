"""The methods' suggestions side by side, scored now."""

from dataclasses import dataclass, replace

from corpus.models import Blog
from suggestions.completions import CANDIDATES, Completion, completions, own_tags
from suggestions.decisions import Subject
from suggestions.engine.methods import DEFAULT_METHOD
from suggestions.engine.snapshot import Result
from suggestions.engine.text import Analyzer
from suggestions.models import Showing
from suggestions.queries import queries_for
from suggestions.reasons import example_titles, reason
from suggestions.scoring import LEARNING, Corpus, Scorer

SHOWN = 10  # As many as there are number keys.
CONFIDENT = 0.5
HEADINGS = {
    "best": ("Best", "The likeliest tags, from all the evidence"),
    "socialtagger": ("SocialTagger", "Tags that go with this kind of text"),
    "lsa": ("LSA", "Tags of texts on the same themes"),
    "autotag": ("AutoTag", "Tags of texts with the same key words"),
}


@dataclass(frozen=True)
class Offer:
    name: str
    reason: str
    new: bool  # The blog has not used this tag.
    score: float
    words: str  # Where the text names it.
    runner_up: bool = False  # Not worth a look, but one key is quicker than typing it.
    rank: int = 0

    @property
    def percent(self) -> int:
        """Rounded down, as in bulk, so that what reads 50% is confident."""
        return min(max(int(100 * self.score), 1), 99)


@dataclass(frozen=True)
class Column:
    method: str
    title: str
    summary: str
    offers: list[Offer]
    note: str

    @property
    def confident(self) -> list[Offer]:
        """Only Best's scores are chances."""
        is_best = self.method == DEFAULT_METHOD
        return [one for one in self.offers if is_best and one.score >= CONFIDENT]


@dataclass(frozen=True)
class Board:
    showing: Showing  # Not saved: a page may be fetched ahead and never shown.
    columns: list[Column]
    completions: list[Completion]

    @property
    def learning(self) -> bool:
        return any(column.note == LEARNING for column in self.columns)


def blog_shortlist(result: Result) -> Result:
    """A blog's own tags would crowd out the new ones, so each kind has its own places."""
    own = [one for one in result.suggestions if one.own][: SHOWN // 2]
    new = [one for one in result.suggestions if not one.own][:SHOWN]
    return Result(sorted(own + new, key=lambda one: -one.score), result.note)


def blog_analyzer(blog: Blog) -> Analyzer:
    return Scorer(Corpus(), blog).view().layer.analyzer


def board_of(subject: Subject) -> Board:
    scorer = Scorer(Corpus(), subject.blog)
    methods = scorer.corpus.methods
    if subject.post:
        [query] = queries_for(subject.blog, [subject.post])
        deep = {
            name: scorer.posts(how, [query], CANDIDATES if name == DEFAULT_METHOD else SHOWN)[0]
            for name, how in methods.posts.items()
        }
        results = {name: Result(one.suggestions[:SHOWN], one.note) for name, one in deep.items()}
        shortlists = {name: how.shortlist(results[name]) for name, how in methods.posts.items()}
        settled = [one for one in subject.standings().values() if one.settled]
        query = replace(query, rejected=[one.name for one in settled if not one.present])
        known = completions(scorer.view(), query, deep[DEFAULT_METHOD].suggestions)
    else:
        shortlists = results = {
            name: blog_shortlist(scorer.whole_blog(how)) for name, how in methods.blogs.items()
        }
        known = own_tags(scorer.view())

    titles, unit = example_titles(results.values()), "post" if subject.post else "blog"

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
        return Column(method, *HEADINGS[method], offers, shortlists[method].note)

    columns = list(map(column, results))
    offers = {
        one.method: [[offer.name, round(offer.score, 4)] for offer in one.offers] for one in columns
    }
    showing = Showing(
        blog=subject.blog, post=subject.post, offers=offers, model_version=scorer.version
    )
    return Board(showing, columns, known)
