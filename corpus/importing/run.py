"""An import: read everything, stage it in short transactions, then show it in one step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils import timezone

from corpus.importers.records import Bookmarks, FeedList, Opened, Source
from corpus.importing.bookmarks import attach_bookmarks
from corpus.importing.destination import BLOG_REMOVED, Destination
from corpus.importing.homes import heed_its_site
from corpus.importing.plan import Plan
from corpus.importing.recognition import Newcomer
from corpus.importing.spool import Entry, Shelf, Spool
from corpus.importing.staging import Stage
from corpus.importing.summary import BlogSummary, Summary
from corpus.importing.turns import Turns
from corpus.models import Blog
from corpus.quotas import Amount, limit_of, require_room
from tagger_site.errors import UserError
from tagger_site.progress import Report


def import_opened(opened: Opened, destination: Destination, report: Report) -> Summary:
    if isinstance(opened, FeedList):
        raise UserError("This is a list of feeds, and holds no posts itself.")
    if isinstance(opened, Bookmarks):
        return attach_bookmarks(opened, destination)
    return import_source(opened, destination, report)


def import_source(source: Source, destination: Destination, report: Report) -> Summary:
    began = timezone.now()
    heed_its_site(source)
    with TemporaryFile(dir=settings.DATA_DIR) as file:
        shelf = Shelf(file)
        spool = Spool(shelf, source.posts, report)
        if not spool.by_blog and not destination.blog:
            raise UserError(f"{source.name or 'The source'} holds no posts.")
        if (destination.name or destination.blog) and len(spool.by_blog) > 1:
            raise UserError(
                f"{source.name} holds {len(spool.by_blog)} blogs, so it cannot go into one. "
                "Leave out the blog's name."
            )
        if len(spool.by_blog) > 1:
            source = replace(source, url="")  # It cannot be the address of them all.
        with Turns() as turns:
            by_blog = _find_blogs(source, spool, destination, turns)
            stage = Stage(shelf, destination.owner.pk, min(source.as_of or began, began))
            blogs = _store(source, spool, by_blog, stage, destination.private, report)
    return Summary(blogs, source.skipped, dict(source.not_posts), source.notes)


def _find_blogs(
    source: Source, spool: Spool, destination: Destination, turns: Turns
) -> dict[Blog, list[Entry]]:
    if destination.any_owner:
        turns.allow_several()
    turns.take(destination.owner.pk)
    by_blog: dict[Blog, list[Entry]] = {}
    for name, entries in (spool.by_blog or {"": []}).items():
        blog = destination.blog_for(name, Newcomer(source, spool, entries))
        while turns.take(blog.owner_id):  # Its owner's own import may have changed it meanwhile.
            blog = destination.blog_for(name, Newcomer(source, spool, entries))
        by_blog.setdefault(blog, []).extend(entries)
    return by_blog


def _store(
    source: Source,
    spool: Spool,
    by_blog: dict[Blog, list[Entry]],
    stage: Stage,
    private: bool,
    report: Report,
) -> list[BlogSummary]:
    done, total = 0, sum(map(len, by_blog.values()))
    summaries = []
    try:
        plans = (Plan(blog, Newcomer(source, spool, some), stage) for blog, some in by_blog.items())
        for plan in _within_quota(plans, list(by_blog)):
            for count in plan.steps(private):
                done += count
                report((1 + done / total) / 2, "Saving posts")
            summaries.append(plan.summary)
        stage.publish()
    except IntegrityError:
        if len(Blog.objects.in_bulk([blog.pk for blog in by_blog])) < len(by_blog):
            raise UserError(BLOG_REMOVED) from None
        raise
    return summaries


def _within_quota(plans: Iterable[Plan], blogs: Sequence[Blog]) -> Iterable[Plan]:
    """Refuses before the first post is staged. There is a plan for each blog, in order."""
    owners = User.objects.in_bulk({blog.owner_id for blog in blogs})
    growth = {pk: Amount() for pk, owner in owners.items() if limit_of(owner)}
    if growth:
        plans = list(plans)
        for blog, plan in zip(blogs, plans, strict=True):
            if blog.owner_id in growth:
                growth[blog.owner_id] += plan.growth()
    for pk, amount in growth.items():
        require_room(owners[pk], amount)
    return plans
