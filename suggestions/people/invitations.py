"""Links with which people join a blog. Nobody is named, so no page tells which accounts exist."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from corpus import members
from corpus.changes import lock_blogs
from corpus.models import Blog
from suggestions.people.models import VALID_FOR, BlogInvitation
from tagger_site.accounts import digest
from tagger_site.errors import UserError

MOST_PEOPLE = 100  # Members and open invitations, of one blog.


def usable() -> QuerySet[BlogInvitation]:
    recent = BlogInvitation.objects.filter(created_at__gt=timezone.now() - VALID_FOR)
    return recent.filter(inviter=F("blog__owner"), inviter__is_active=True)


def find(secret: str) -> BlogInvitation | None:
    return usable().filter(digest=digest(secret)).select_related("blog__owner").first()


@transaction.atomic
def make(blog: Blog) -> str:
    """The link's secret."""
    lock_blogs([blog.pk])
    blog.invitations.exclude(pk__in=usable().filter(blog=blog)).delete()
    if blog.memberships.count() + blog.invitations.count() >= MOST_PEOPLE:
        raise UserError(f"A blog may have {MOST_PEOPLE} members and open invitations at most.")
    secret = secrets.token_urlsafe(32)
    blog.invitations.create(inviter=blog.owner, digest=digest(secret))
    return secret


@transaction.atomic
def accept(invitation: BlogInvitation, user: User) -> bool:
    """False if someone else was quicker."""
    lock_blogs([invitation.blog_id])
    if unused := usable().filter(pk=invitation.pk).delete()[0]:
        members.add(invitation.blog, user)
    return bool(unused)
