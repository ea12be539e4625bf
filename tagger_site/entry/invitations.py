"""Making, using and revoking invitations."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from tagger_site.accounts import digest, link_to
from tagger_site.entry import mail
from tagger_site.entry.models import Invitation
from tagger_site.errors import UserError

USUAL_DAYS, MOST_DAYS = 7, 90
SPENT = "This invitation has been used, has expired or was revoked."
NAME_TAKEN = "That username is not available. Choose another."


@dataclass(frozen=True)
class Made:
    invitation: Invitation
    link: str


def make(email: str, days: int, port: int | str) -> Made:
    now, secret = timezone.now(), secrets.token_urlsafe(32)
    Invitation.objects.filter(expires_at__lte=now).delete()
    invitation = Invitation.objects.create(
        email=email, digest=digest(secret), expires_at=now + timedelta(days=days)
    )
    return Made(invitation, link_to("join", port, query={"invitation": secret}))


def deliver(made: Made) -> str:
    """Mails it if it can. Otherwise says why the operator has to pass the link on."""
    if not made.invitation.email:
        return "No address was given."
    if not mail.is_set_up():
        return "Mail is not set up."
    try:
        mail.send("invitation", made.invitation.email, made=made)
    except UserError as error:
        return str(error)
    return ""


def usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def find(secret: str) -> Invitation | None:
    return usable().filter(digest=digest(secret)).first()


def admit(user: User, invitation: Invitation | None) -> None:
    """Saves a new account. Of two people who race for one invitation or name, one is refused."""
    try:
        with transaction.atomic():
            if invitation:
                if not usable().filter(pk=invitation.pk).delete()[0]:
                    raise UserError(SPENT)
                user.email = invitation.email
            user.save()
    except IntegrityError as error:
        raise UserError(NAME_TAKEN) from error
    if user.email:
        Invitation.objects.filter(email__iexact=user.email).delete()
