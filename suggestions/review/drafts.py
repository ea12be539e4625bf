"""The draft box: tags for a post that is not stored, unless it is saved."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils import timezone

from corpus.aliases import aliases_of
from corpus.importers.records import PostRecord
from corpus.importing.saved_drafts import add_draft
from corpus.models import Blog, Post
from corpus.names import tag_key
from corpus.publishers.files.front_matter_lists import FENCES, tags_line
from corpus.vocabulary import typed_names, vocabulary
from suggestions.asking.scoring import Corpus, Scorer
from suggestions.asking.snapshots import day
from suggestions.deciding.decisions import Action, Choice, checked_name, record
from suggestions.engine.methods import DEFAULT_METHOD
from suggestions.engine.snapshot import Query, Result
from suggestions.feedback.models import Study
from suggestions.feedback.pausing import PAUSED
from suggestions.models import Showing
from suggestions.review.board import SHOWN
from tagger_site.errors import UserError

MAX_CHOSEN = 100


def chosen_tags(blog: Blog, post: PostRecord, steps: Sequence[str]) -> dict[str, str]:
    """By key, in the blog's spelling: the front matter's tags, changed by each step in turn.

    A step is `choose:NAME`, `drop:NAME` or `type:NAMES`. The page sends them all each time, so no
    request depends on the answer to an earlier one.
    """
    aliases = aliases_of(blog)
    chosen = dict(map(aliases.of_name, post.tags or ()))
    for verb, _, text in (step.partition(":") for step in steps):
        for name in filter(tag_key, typed_names(blog, text) if verb == "type" else [text]):
            key, name = aliases.of_name(checked_name(name))
            if verb == "drop":
                chosen.pop(key, None)
            else:
                chosen.setdefault(key, name)
    if len(chosen) > MAX_CHOSEN:
        raise UserError(f"A draft may have at most {MAX_CHOSEN} tags.")
    return chosen | {key: term.name for key, term in vocabulary(blog, chosen).items()}


def suggest(blog: Blog, post: PostRecord, tags: Sequence[str]) -> Result:
    if Study.objects.covering(blog):
        return Result([], PAUSED)
    corpus = Corpus()
    method = corpus.methods.posts[DEFAULT_METHOD]
    query = Query(
        post.title, post.text, tags, day=day(timezone.now()), categories=post.categories or ()
    )
    return method.shortlist(Scorer(corpus, blog).posts(method, [query], SHOWN)[0])


def copies(tags: Sequence[str], *, fenced: bool) -> dict[str, str]:
    """The tags in each form that can be copied."""
    separator = "\n" if any("," in name for name in tags) else ", "
    forms = {"list": separator.join(tags)}
    for language, fence in FENCES.items():
        line = tags_line(tags, language)
        forms[language] = f"{fence}\n{line}\n{fence}" if fenced else line
    return forms


def save(
    blog: Blog, post: PostRecord, tags: Sequence[str], user: User, replacing: int | None
) -> Post:
    if not (post.title or post.text):
        raise UserError("Type or paste a post first.")
    stored = add_draft(blog, post, replacing)
    # With no lists it counts for no method, but a later review of the post is not blind.
    Showing.objects.create(blog=blog, post=stored, user=user, offers={})
    record(blog, [Choice(stored.pk, name, Action.ACCEPTED) for name in tags], user)
    return stored
