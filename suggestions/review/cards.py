"""What the review page's script is told about the post on screen."""

from typing import Any

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import salted_hmac

from suggestions.deciding.standings import Source
from suggestions.deciding.subjects import Subject
from suggestions.models import Decision
from suggestions.review.board import Board
from suggestions.review.showings import ticket_for

VERBS = {
    "accept": Decision.Action.ACCEPTED,
    "reject": Decision.Action.REJECTED,
    "remove": Decision.Action.REMOVED,
    "undo": Decision.Action.UNDONE,
}
_READERS_TAGS = 12


def account_mark(user: User) -> str:
    """Tells accounts and installations apart in a browser's storage, without naming them."""
    return salted_hmac("account mark", str(user.pk)).hexdigest()[:16]


def tags_of(subject: Subject) -> list[dict[str, Any]]:
    """The author's tags, those decided on, and the few that most readers gave."""
    tags = subject.standings
    readers = {key: len(one.taggings.get(Source.READER, ())) for key, one in tags.items()}
    open_ones = [key for key, one in tags.items() if one.from_readers]
    leading = sorted(open_ones, key=lambda key: -readers[key])[:_READERS_TAGS]
    return [
        {
            "name": one.name,
            "authored": one.authored,
            "readers": readers[key],
            "verdict": one.verdict,
        }
        for key, one in tags.items()
        if one.settled or key in leading
    ]


def standing_of(subject: Subject) -> dict[str, Any]:
    """The part of a card that each decision renews, since another tab may have changed it."""
    return {"tags": tags_of(subject), "aliases": list(subject.aliases.targets.items())}


def card_of(subject: Subject, board: Board, query_string: str) -> dict[str, Any]:
    blog, post = subject.blog, subject.post
    kind, pk = ("post", post.pk) if post else ("blog", blog.pk)
    urls = {action.value: reverse(f"{kind}_{verb}", args=[pk]) for verb, action in VERBS.items()}
    urls["twin"] = reverse("twin", args=[blog.pk])
    steps = ("shown", "next", "previous") if post else ("shown",)
    urls |= {step: reverse(f"{kind}_{step}", args=[pk]) + query_string for step in steps}
    card = {
        "subject": reverse(f"review_{kind}", args=[pk]),
        "address": reverse(f"review_{kind}", args=[pk]) + query_string,
        "urls": urls,
        "ticket": ticket_for(board.showing),
        **standing_of(subject),
        "completions": board.completions,
        "learning": board.learning,
    }
    if post:
        views = {"reviewed": "done", "skipped": "skip", "waiting": "reopen", "words": "words"}
        urls |= {name: reverse(f"post_{view}", args=[pk]) for name, view in views.items()}
        visit = getattr(post, "visit", None)
        card["state"] = ("skipped" if visit.skipped else "reviewed") if visit else "waiting"
    return card
