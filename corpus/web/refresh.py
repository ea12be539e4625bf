"""Checking followed blogs for new and changed posts."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.utils import timezone

from corpus.importing.destination import Destination
from corpus.web import schedule
from corpus.web.discovery import discover
from corpus.web.failures import NotThereError, WebError
from corpus.web.feed_reader import FeedReader
from corpus.web.following import after_success, read_into
from corpus.web.http import Client
from corpus.web.models import Subscription
from corpus.web.reader import NEIGHBOUR, Reader
from corpus.web.visits import visit_all
from corpus.web.wordpress_reader import WordPressReader
from tagger_site.errors import UserError
from tagger_site.hosting import may_reach_private_network
from tagger_site.progress import Report

CHECK_SECONDS = 20 * 60
# A check cannot see a renamed tag, an edit deep in a feed, or an API that is back.
FULL_READING_EVERY = timedelta(days=7)

_BATCH = 60  # A check that a user asks for waits for one batch at most.


def check_due(report: Report) -> int:
    checked = 0
    while batch := list(schedule.due().select_related("blog__owner")[:_BATCH]):
        report(0, "Checking for new posts")
        for subscription, outcome in visit_all(_check, [(one.address, one) for one in batch]):
            fields = _failed(subscription, outcome) if isinstance(outcome, UserError) else outcome
            _update(subscription, **fields)
        checked += len(batch)
    return checked


def _check(subscription: Subscription) -> dict[str, Any]:
    blog = subscription.blog
    # Moved on first, so that a site that kills the worker cannot do so again and again.
    _update(subscription, next_check_at=schedule.next_check(reference=blog.reference))
    seconds = NEIGHBOUR.seconds if blog.reference else CHECK_SECONDS
    client = Client(allow_private=may_reach_private_network(), seconds=seconds)
    client.note_password(subscription.address)
    reader, changed = _open(subscription, client)
    if changed:
        destination = Destination(blog.owner, reference=blog.reference, blog=blog)
        if reader.site_url != subscription.site_url:
            # The blog has moved, or another has taken its address. By name, the import tells.
            destination = Destination(blog.owner, blog.name, reference=blog.reference)
        read_into(destination, reader, lambda *_: None)
    return after_success(reader, reference=blog.reference)


def _open(subscription: Subscription, client: Client) -> tuple[Reader, bool]:
    stale = subscription.read_in_full_at < timezone.now() - FULL_READING_EVERY
    if subscription.blog.reference or not stale:
        by_api = subscription.kind == Subscription.Kind.API
        reader = (WordPressReader if by_api else FeedReader)(client, subscription.endpoint)
        reader.site_url = subscription.site_url
        reader.secret |= subscription.secret
        # Unless the API has been switched off, or the feed has moved.
        with suppress(NotThereError):
            return reader, reader.open_changes(subscription)
    _update(subscription, read_in_full_at=timezone.now())
    return discover(client, subscription.address)[1], True


def _failed(subscription: Subscription, error: UserError) -> dict[str, Any]:
    failures = subscription.failures + 1
    wait = error.wait if isinstance(error, WebError) else 0
    when = schedule.next_check(reference=subscription.blog.reference, failures=failures, wait=wait)
    return {
        "checked_at": timezone.now(),
        "next_check_at": when,
        "asked": False,
        "failures": failures,
        "error": str(error),
    }


def _update(subscription: Subscription, **fields: Any) -> None:
    # The user may have stopped following meanwhile, or have given another address.
    Subscription.objects.filter(pk=subscription.pk, address=subscription.address).update(**fields)
