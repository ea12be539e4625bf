"""A blog's posts as a list to work through."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.http import QueryDict

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog, Post, Tagging
from corpus.names import MAX_TAG_LENGTH, clean_name, tag_key
from suggestions.deciding.reader_suggestions import awaiting_owner
from suggestions.feedback.models import Study
from suggestions.models import Visit

TABS = {
    "waiting": "To review",
    "untagged": "Untagged",
    "skipped": "Skipped",
    "reviewed": "Reviewed",
    "drafts": "Drafts",
    "readers": "From readers",
    "all": "All",
}
_UNDATED = Value(datetime(1, 1, 2, tzinfo=UTC))


def has_tags() -> Exists:
    return Exists(_own_taggings().filter(post=OuterRef("pk")))


def _own_taggings() -> QuerySet[Tagging]:
    return Tagging.objects.kept().exclude(source=Tagging.Source.READER)


@cache
def _conditions() -> dict[str, Q]:
    """Each post is exactly one of waiting, skipped and reviewed."""
    return {
        "waiting": Q(visit=None),
        "skipped": Q(visit__skipped=True),
        "reviewed": Q(visit__skipped=False),
        "untagged": Q(~has_tags()),
        "drafts": Q(draft=True),
    }


def post_counts(posts: QuerySet[Post]) -> dict[int, dict[str, int]]:
    """For each blog, the number of `posts` and of those in each tab."""
    tabs = {tab: Count("pk", filter=condition) for tab, condition in _conditions().items()}
    return {
        row["blog"]: dict(row) for row in posts.values("blog").annotate(posts=Count("pk"), **tabs)
    }


@dataclass(frozen=True)
class Listing:
    """Waiting posts are in order of promise, which every refit changes. So the next of them is
    always the best that is left, and none is lost or repeated. The other tabs go by date."""

    blog: Blog
    tab: str = "waiting"
    search: str = ""
    tag: str = ""

    @classmethod
    def of(cls, blog: Blog, parameters: QueryDict) -> "Listing":
        search, tag = (clean_name(parameters.get(one, ""))[:MAX_TAG_LENGTH] for one in ("q", "tag"))
        tab = parameters.get("tab", "")
        return cls(blog, tab if tab in TABS else _usual_tab(search, tag), search, tag)

    @property
    def query_string(self) -> str:
        tab = "" if self.tab == _usual_tab(self.search, self.tag) else self.tab
        parameters = {"tab": tab, "q": self.search, "tag": self.tag}
        given = {name: value for name, value in parameters.items() if value}
        return f"?{urlencode(given)}" if given else ""

    @property
    def label(self) -> str:
        return TABS[self.tab]

    @cached_property
    def by_promise(self) -> bool:
        """Not in a blind study, which would then be held on the posts that Best is surest of."""
        return self.tab == "waiting" and not Study.objects.covering(self.blog)

    def counts(self, tabs: Iterable[str] = TABS) -> dict[str, int]:
        """How many posts each tab has under this search and tag."""
        return self._matching().aggregate(
            **{tab: Count("pk", filter=self._in(tab)) for tab in tabs}
        )

    def posts(self) -> QuerySet[Any]:
        posts = self._matching().filter(self._in(self.tab))
        posts = posts.annotate(day=Coalesce("date", _UNDATED))
        if self.by_promise:
            promise = Coalesce("preview__promise", 0.0)
            return posts.order_by(promise.desc(), "-day", "-pk")
        return posts.order_by("-day", "-pk")

    def after(self, post: Post) -> Post | None:
        """The post need not be in the list any more."""
        if self.tab == "waiting":
            return self.posts().exclude(pk=post.pk).first()
        day = post.date or _UNDATED
        return self.posts().filter(Q(day__lt=day) | Q(day=day, pk__lt=post.pk)).first()

    def before(self, post: Post) -> Post | None:
        if self.tab == "waiting":
            left = self._matching().exclude(visit=None).order_by("visit__left_at")
            visit = Visit.objects.filter(post=post).first()
            return (left.filter(visit__left_at__lt=visit.left_at) if visit else left).last()
        day = post.date or _UNDATED
        return self.posts().filter(Q(day__gt=day) | Q(day=day, pk__gt=post.pk)).last()

    @cached_property
    def _aliases(self) -> Aliases:
        return aliases_of(self.blog)

    def _in(self, tab: str) -> Q:
        if tab == "readers":
            return Q(pk__in=awaiting_owner(self.blog) - {None})
        return _conditions().get(tab, Q())

    def _tagged(self, how: Q) -> Q:
        # One subquery for the blog. With one for each post, SQLite reads a tag's uses each time.
        return Q(pk__in=_own_taggings().filter(how, blog=self.blog).values("post"))

    def _matching(self) -> QuerySet[Post]:
        posts = self.blog.posts.live()
        if self.tag:
            keys = self._aliases.keys_of(self._aliases.of_name(self.tag)[0])
            posts = posts.filter(self._tagged(Q(tag__key__in=keys)))
        if self.search:
            part, targets = tag_key(self.search), self._aliases.targets
            renamed = [old for old, (key, _) in targets.items() if part in key]
            tagged = self._tagged(Q(tag__key__contains=part) | Q(tag__key__in=renamed))
            # SQLite's LIKE folds only ASCII letters; its regular expressions are Python's.
            posts = posts.filter(Q(title__iregex=re.escape(self.search)) | tagged)
        return posts


def _usual_tab(search: str, tag: str) -> str:
    return "all" if search or tag else "waiting"
