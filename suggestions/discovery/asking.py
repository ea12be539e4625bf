"""What all of discovery's addresses share.

Tags travel in the query string, since servers and browsers rewrite `/`, `.` and `..` in a path.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from corpus.names import MAX_TAG_LENGTH, distinct_names
from suggestions.discovery.models import Topic
from suggestions.discovery.search import topic_named
from suggestions.discovery.upkeep import catch_up

MOST_TAGS = 5
_PATIENCE = 2  # Seconds.

View = Callable[..., HttpResponse]


def with_current_index(view: View) -> View:
    """The page waits for the worker, or does its work if it has not begun."""

    @wraps(view)
    def current(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            catch_up(_PATIENCE)
        except TimeoutError:
            response = render(request, "discovery/busy.html", status=503)
            response["Retry-After"] = "3"
            return response
        return view(request, **arguments)

    return current


def public(view: View) -> View:
    """Open to visitors. No cache may keep it, or a withdrawal would not take effect at once."""
    uncached = cache_control(no_cache=True, private=True)
    return login_not_required(require_safe(uncached(with_current_index(view))))


def tag_query(names: Iterable[str]) -> str:
    return "?" + urlencode([("tag", name) for name in names])


@dataclass(frozen=True)
class Asked:
    """The tags in an address."""

    topics: list[Topic]
    unknown: list[str]
    too_many: bool

    @classmethod
    def of(cls, names: Iterable[str]) -> "Asked":
        # Case folding can lengthen a name, and a merged tag is shown by its folded name.
        distinct = distinct_names(name[: 3 * MAX_TAG_LENGTH] for name in names)
        found = {name: topic_named(name) for name in distinct[:MOST_TAGS]}
        topics = list(dict.fromkeys(filter(None, found.values())))
        return cls(topics, [name for name in found if not found[name]], len(distinct) > MOST_TAGS)

    @property
    def names(self) -> list[str]:
        return [topic.name for topic in self.topics]

    @property
    def query(self) -> str:
        return tag_query(self.names)

    @property
    def has_room(self) -> bool:
        return len(self.topics) < MOST_TAGS

    def without_each(self) -> list[tuple[str, str]]:
        return [(name, tag_query(n for n in self.names if n != name)) for name in self.names]
