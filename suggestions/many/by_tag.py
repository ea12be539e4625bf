"""Working through a blog one tag at a time."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction

from corpus.aliases import aliases_of
from corpus.changes import lock_blogs
from corpus.models import Blog
from corpus.names import tag_key
from corpus.reading import read_texts
from suggestions.asking.scoring import Corpus, Scorer
from suggestions.deciding.batches import Kind, decide_together
from suggestions.deciding.decisions import Choice, checked_name
from suggestions.deciding.standings import given_tags
from suggestions.engine.finding.search import Match, find_posts
from suggestions.engine.tidy import near_twin
from suggestions.engine.view import BlogView
from suggestions.many.screening import Screen
from suggestions.models import Batch, PreviewRun

MOST_LEADS, MOST_DOUBTFUL = 24, 30


@dataclass(frozen=True)
class Row:
    match: Match
    title: str
    date: datetime | None
    tags: list[str]
    example: str  # The title of the similar post.


class Search:
    """One tag, as typed or linked to, over a blog's posts."""

    def __init__(self, blog: Blog, typed: str) -> None:
        self.blog, self.typed = blog, checked_name(typed)
        scorer = Scorer(Corpus(), blog)
        self._view = scorer.view()
        self._screen = scorer.screen(self._view.layer)
        self._tags = _own_tags(self._view)
        spellings = {tag_key(name): name for name in self._tags}
        key = tag_key(self.typed)
        name = spellings.get(key) or self._screen.present_name(self.typed)
        self.name = spellings.get(tag_key(name), name)
        self.redirected = tag_key(self.name) != key
        self.uses = len(self._tags.get(self.name, ()))
        self.banned = self._screen.is_banned(self.name)

    def twin(self) -> str | None:
        return near_twin(self.name, self._tags, self._view.layer.analyzer.language)

    def rows(self, passed_over: Collection[int]) -> tuple[list[Row], list[Row]]:
        """The likely posts and the doubtful ones, which those `passed_over` join."""
        if self.banned:
            return [], []
        matches = find_posts(
            self._view, self.name, self._screen.barred.posts(self.name), read_texts
        )
        likely = [one for one in matches if one.likely and one.post not in passed_over]
        doubtful = [one for one in matches if not one.likely or one.post in passed_over]
        # What the blogger has already seen and left must not crowd out what they have not.
        doubtful = sorted(doubtful, key=lambda one: one.post in passed_over)[:MOST_DOUBTFUL]
        ids = [one.post for one in likely + doubtful]
        examples = [one.example for one in likely + doubtful if one.example]
        posts = self.blog.posts.only("title", "date", "blog").in_bulk(ids + examples)
        tags = given_tags(self.blog, ids, aliases_of(self.blog))

        def rows(some: list[Match]) -> list[Row]:
            return [
                Row(
                    match,
                    str(post),
                    post.date,
                    [one.name for one in tags[post.pk].values() if one.present],
                    str(posts.get(match.example or 0, "")),
                )
                for match in some
                if (post := posts.get(match.post))
            ]

        return rows(likely), rows(doubtful)

    @transaction.atomic
    def decide(self, posts: Collection[int], action: str, user: User) -> Batch | None:
        """What another tab has decided meanwhile stays."""
        lock_blogs([self.blog.pk])
        now = Screen(self.blog, self._view.layer.analyzer.language)
        choices = [
            Choice(post, self.name, action) for post in posts if now.is_open(post, self.name)
        ]
        return decide_together(self.blog, Kind.BY_TAG, choices, user, [self.name])


def _own_tags(view: BlogView) -> dict[str, set[int]]:
    names, columns = view.vocabulary.names, view.vocabulary.columns
    tags = defaultdict(set)
    for tagging in view.taggings:
        if not tagging.by_reader and tagging.post > 0:
            tags[names[columns[tagging.key]]].add(tagging.post)
    return dict(tags)


def leads(blog: Blog) -> list[tuple[str, int]] | None:
    """The tags with the most likely posts waiting. None until the blog has been scored."""
    run = PreviewRun.objects.filter(blog=blog).defer("offers").first()
    if not run:
        return None
    screen = Screen(blog, run.language)
    names = screen.names((name, borrowed) for name, borrowed, _ in run.leads)
    waiting: dict[str, set[int]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for stored, _, posts in run.leads:
        if name := names.get(stored):
            name = spellings.setdefault(screen.twin_key(name), name)
            waiting[name] |= {post for post in posts if screen.is_open(post, name)}
    counts = [(name, len(posts)) for name, posts in waiting.items() if posts]
    return sorted(counts, key=lambda lead: -lead[1])[:MOST_LEADS]
