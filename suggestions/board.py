"""The methods' suggestions side by side, scored now and logged as shown."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from corpus.models import Post
from suggestions.decisions import Subject
from suggestions.engine.methods import BLOG_METHODS, POST_METHODS
from suggestions.engine.snapshot import Result, Suggestion
from suggestions.models import Showing
from suggestions.queries import queries_for
from suggestions.scoring import LEARNING, Corpus, Scorer

SHOWN = 10
HEADINGS = {
    "socialtagger": ("SocialTagger", "Tags that go with this kind of text"),
    "lsa": ("LSA", "Tags of texts on the same themes"),
    "autotag": ("AutoTag", "Tags of texts with the same key words"),
}


@dataclass(frozen=True)
class Offer:
    name: str
    reason: str
    new: bool  # The blog has not used this tag.


@dataclass(frozen=True)
class Column:
    method: str
    title: str
    summary: str
    offers: list[Offer]
    note: str


@dataclass(frozen=True)
class Board:
    showing: Showing
    columns: list[Column]

    @property
    def learning(self) -> bool:
        return any(column.note == LEARNING for column in self.columns)


def blog_shortlist(result: Result) -> Result:
    """A blog's own tags would crowd out the new ones, so each kind has its own places."""
    own = [one for one in result.suggestions if one.own][: SHOWN // 2]
    new = [one for one in result.suggestions if not one.own][:SHOWN]
    return Result(sorted(own + new, key=lambda one: -one.score), result.note)


def show(subject: Subject, user: User) -> Board:
    scorer = Scorer(Corpus(), subject.blog)
    if subject.post:
        queries = queries_for([subject.post])
        results = {name: scorer.posts(how, queries, SHOWN)[0] for name, how in POST_METHODS.items()}
    else:
        results = {
            name: blog_shortlist(scorer.whole_blog(how)) for name, how in BLOG_METHODS.items()
        }

    examples = {one.example for result in results.values() for one in result.suggestions}
    posts = Post.objects.filter(blog=subject.blog, pk__in=examples - {None}).only("title")
    titles = {post.pk: str(post) for post in posts}
    columns = [
        Column(
            name,
            *HEADINGS[name],
            [
                Offer(one.name, _reason(one, titles, subject), not one.own)
                for one in result.suggestions
            ],
            result.note,
        )
        for name, result in results.items()
    ]
    offers = {
        name: [[one.name, round(one.score, 4)] for one in result.suggestions]
        for name, result in results.items()
    }
    where = {"blog": subject.blog, "post": subject.post, "user": user}
    last = Showing.objects.filter(**where).last()
    if not last or last.offers != offers:  # A reload is not a second showing.
        last = Showing.objects.create(**where, offers=offers, model_version=scorer.version)
    return Board(last, columns)


def _reason(suggestion: Suggestion, titles: dict[int, str], subject: Subject) -> str:
    votes = suggestion.votes
    if suggestion.example in titles:
        more = f" and {votes - 1} more" if votes > 1 else ""
        return f"On “{titles[suggestion.example]}”{more}"
    if not votes:
        return (
            "One of your tags" if suggestion.own and not subject.post else "Part of a tag of yours"
        )
    unit = "post" if subject.post else "blog"
    return f"On {votes} similar {unit}{'s' if votes > 1 else ''}"
