"""Who works on a blog. One person's secrets never pass to another with it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from corpus.changes import lock_blogs, touch
from corpus.importing.turns import turn_to_import
from corpus.models import Blog, Membership
from corpus.quotas import require_room, stored
from corpus.services import delete_unused_tags
from corpus.web.models import Subscription
from corpus.writing.models import Connection
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job

_PATIENCE_SECONDS = 3.0
_BUSY = "An import or a write-back is under way. Try again when it has finished."


def add(blog: Blog, user: User) -> None:
    """Call inside a transaction that has locked the blog."""
    Membership.objects.get_or_create(blog=blog, user=user)
    if blog.taggings.current().filter(private=True).update(withdrawn_at=timezone.now()):
        touch([blog.pk], posts=True)


@transaction.atomic
def remove(blog: Blog, user_id: int) -> None:
    lock_blogs([blog.pk])
    blog.memberships.filter(user=user_id).delete()


@transaction.atomic
def offer(blog: Blog, user_id: int | None) -> None:
    """To one member at a time, or with None to nobody. The blog passes only once they accept."""
    lock_blogs([blog.pk])
    blog.memberships.update(offered=False)
    blog.memberships.filter(user=user_id or 0, blog__owner=blog.owner_id).update(offered=True)


def take_over(blog: Blog, heir: User) -> None:
    """Accept the owner's offer. The former owner stays as a member."""
    former = blog.owner
    with _without_imports(former, heir), transaction.atomic():
        lock_blogs([blog.pk])
        if not blog.memberships.filter(user=heir, offered=True, blog__owner=former).exists():
            raise UserError("The blog is not on offer to you.")
        writing = Job.objects.filter(task=Job.Task.WRITE, finished_at=None, arguments__blog=blog.pk)
        if writing.exists():
            raise UserError(_BUSY)
        require_room(heir, stored(blog=blog))
        change_owner(blog, heir)
        add(blog, former)


@transaction.atomic
def change_owner(blog: Blog, owner: User) -> None:
    """The former owner's ways into the live blog, and private bookmarks, are deleted."""
    touch([blog.pk], posts=True)
    Blog.objects.filter(pk=blog.pk).update(owner=owner, folder="")
    blog.memberships.filter(user=owner).delete()
    blog.memberships.update(offered=False)
    Connection.objects.filter(blog=blog).delete()
    Subscription.objects.filter(blog=blog, secret=True).delete()
    bookmarks = blog.taggings.filter(private=True)
    tags = list(bookmarks.values_list("tag", flat=True))
    bookmarks.delete()
    delete_unused_tags(tags)


@contextmanager
def _without_imports(*owners: User) -> Iterator[None]:
    with ExitStack() as turns:
        try:
            for pk in sorted({owner.pk for owner in owners}):
                turns.enter_context(turn_to_import(pk, _PATIENCE_SECONDS))
        except TimeoutError:
            raise UserError(_BUSY) from None
        yield
