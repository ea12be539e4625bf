"""Telling the blogger what a batch did."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest
from django.template.defaultfilters import pluralize, truncatechars
from django.urls import reverse

from suggestions.deciding.batches import Kind, decisions_of
from suggestions.deciding.decisions import Action
from suggestions.models import Batch

_MOST_NAMED, _LONGEST_NAME = 3, 60


def announce(request: HttpRequest, *made: Batch | None) -> None:
    """Say on the next page what was done, with one Undo. Several batches must be of one kind, and
    made in one transaction."""
    done = [batch for batch in made if batch]
    if done:
        # The template takes a message's extra tags as the address of its Undo button.
        messages.success(request, summary(done), extra_tags=undo_address(done))
    else:
        messages.info(request, "Nothing changed. It may have been done already.")


def undo_address(done: Sequence[Batch]) -> str:
    through = f"?through={done[-1].pk}" if len(done) > 1 else ""
    return reverse("undo_batch", args=[done[0].pk]) + through


def summary(done: Sequence[Batch]) -> str:
    if len(done) == 1:
        return describe(done)[done[0].pk]
    if done[0].kind == Kind.NEVER:
        return _never([name for batch in done for name in batch.names])
    return f"Made {len(done)} merges."


def describe(done: Sequence[Batch]) -> dict[int, str]:
    """A sentence for each batch, by its key."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    posts: dict[int, Counter[str]] = defaultdict(Counter)
    rows = decisions_of(done).values_list("batch", "action")
    for pk, action, count, reach in rows.annotate(Count("pk"), Count("post", distinct=True)):
        counts[pk][action], posts[pk][action] = count, reach
    return {batch.pk: _sentence(batch, counts[batch.pk], posts[batch.pk]) for batch in done}


def _sentence(batch: Batch, counts: Counter[str], posts: Counter[str]) -> str:
    if batch.rename:
        return _renamed(batch.names, batch.rename.name)
    if batch.kind == Kind.NEVER:
        return _never(batch.names)
    if batch.kind == Kind.APART:
        return f"Kept {_listed(batch.names)} apart."
    phrases = {
        Action.ACCEPTED: "added {} to {}",
        Action.REJECTED: "rejected {} for {}",
        Action.REMOVED: "removed {} from {}",
        Action.UNDONE: "took back the decision on {} for {}",
    }
    sentence = " and ".join(
        phrase.format(
            _listed(batch.names) or _counted(counts[action], "tag"), _counted(posts[action], "post")
        )
        for action, phrase in phrases.items()
        if counts[action]
    )
    sentence = sentence or "changed posts that have since been deleted"
    return sentence[0].upper() + sentence[1:] + (" in bulk." if batch.kind == Kind.BULK else ".")


def _renamed(names: Sequence[str], new_name: str) -> str:
    """The names of a merge include the tag that the others joined."""
    old = [name for name in names if name != new_name]
    if len(names) > 1:
        return f"Merged {_listed(old)} into {_quoted(new_name)}."
    if not old:
        return f"Spelled {_quoted(new_name)} that way on every post."
    return f"Renamed {_listed(old)} to {_quoted(new_name)}."


def _never(names: Sequence[str]) -> str:
    return f"Stopped suggesting {_listed(names)}."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def _listed(names: Sequence[str]) -> str:
    parts = [_quoted(name) for name in names[:_MOST_NAMED]]
    if len(names) > _MOST_NAMED:
        parts.append(_counted(len(names) - _MOST_NAMED, "other tag"))
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _quoted(name: str) -> str:
    """A right-to-left name is isolated, or it would reorder the sentence around it."""
    name = truncatechars(name, _LONGEST_NAME)
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"“\u2068{name}\u2069”" if backwards else f"“{name}”"
