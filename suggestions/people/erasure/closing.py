"""The first step of an erasure, which is short enough for a request."""

from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus.changes import lock_blogs, touch
from corpus.models import Blog, Membership, Tagging, TaggingQuerySet
from corpus.web.models import Subscription
from corpus.writing.models import Connection
from suggestions.api.models import Token
from suggestions.fitting import versions
from tagger_site.entry.models import Invitation
from tagger_site.errors import UserError
from tagger_site.jobs import control
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue
from tagger_site.locks import lock_until_commit


def shared_blogs(users: Sequence[User]) -> QuerySet[Blog]:
    """Theirs, on which somebody else works."""
    others = Membership.objects.filter(blog__owner__in=users).exclude(user__in=users)
    return Blog.objects.filter(pk__in=others.values("blog")).order_by("title")


def leaves_no_operator(users: Sequence[User]) -> bool:
    operators = User.objects.filter(is_superuser=True, is_active=True).values_list("pk", flat=True)
    return bool(operators) and set(operators) <= {user.pk for user in users}


def obstacles(users: Sequence[User]) -> list[str]:
    found = [
        f"{blog.title} has other members. Hand it over, remove them or remove the blog first."
        for blog in shared_blogs(users)
    ]
    if leaves_no_operator(users):
        found.append("The site would have no superuser left. Make another one first.")
    return found


def readers_tags(user_id: int) -> TaggingQuerySet:
    return Tagging.objects.filter(user=user_id, source=Tagging.Source.READER)


def blogs_taught_by(user_id: int) -> set[int]:
    own = Blog.objects.filter(owner=user_id).values_list("pk", flat=True)
    return {*own, *readers_tags(user_id).values_list("blog", flat=True).distinct()}


@transaction.atomic
def close(users: Sequence[User]) -> None:
    """Nobody can use these accounts any more, and nothing of theirs teaches or can be found."""
    lock_until_commit("erasure")  # Else the last two superusers could leave together.
    lock_blogs(blog for user in users for blog in blogs_taught_by(user.pk))
    if found := obstacles(users):
        raise UserError(" ".join(found))
    for user in users:
        _lock_out(user)
        withdraw(user.pk)
        control.cancel(Job.objects.filter(owner=user))
        enqueue(Job.Task.ERASE, user=user.pk)


@transaction.atomic
def withdraw(user_id: int) -> None:
    taught = blogs_taught_by(user_id)
    lock_blogs(taught)
    own = Blog.objects.filter(owner=user_id)
    own.update(excluded=True, listed=False)
    readers_tags(user_id).current().exclude(blog__in=own).update(withdrawn_at=timezone.now())
    versions.condemn(taught)
    touch(taught, posts=True)


def _lock_out(user: User) -> None:
    if user.email:
        Invitation.objects.filter(email__iexact=user.email).delete()
    User.objects.filter(pk=user.pk).update(
        username=f"(deleted {user.pk})",  # No form accepts such a name, so it is free.
        password=make_password(None),
        **dict.fromkeys(["email", "first_name", "last_name"], ""),
        **dict.fromkeys(["is_active", "is_staff", "is_superuser"], False),
    )
    Token.objects.filter(owner=user).delete()
    Membership.objects.filter(user=user).delete()
    for way_in in (Connection, Subscription):
        way_in.objects.filter(blog__owner=user).delete()
