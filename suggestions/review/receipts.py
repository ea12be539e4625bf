"""Carrying out each request of a page's outbox once, however often it is sent."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from corpus.changes import lock_blogs
from corpus.models import Blog
from suggestions.models import Receipt
from tagger_site.database import batches, with_pauses
from tagger_site.errors import UserError

# A request comes again only if its answer was lost, and then at the browser's next visit.
KEPT_FOR = timedelta(days=90)


def is_first(token: str, blog: Blog) -> bool:
    try:
        name = UUID(token)
    except ValueError as error:
        raise UserError("The request has no valid token.") from error
    lock_blogs([blog.pk])
    if Receipt.objects.filter(token=name).exists():
        return False
    Receipt.objects.create(token=name, blog=blog)
    return True


def discard_old_receipts() -> None:
    old = Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    for tokens in with_pauses(batches(list(old.values_list("pk", flat=True)))):
        Receipt.objects.filter(pk__in=tokens).delete()
