"""Making and checking tokens."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from corpus.names import clean_name
from suggestions.api.models import Token
from tagger_site.accounts import digest
from tagger_site.errors import UserError

MAX_TOKENS, MAX_NAME_LENGTH = 50, 100
_USE_NOTED_EVERY = timedelta(minutes=1)  # So that most reads need not wait for the write lock.


def make(owner: User, name: str) -> str:
    """The new token's secret."""
    if not 0 < len(name := clean_name(name)) <= MAX_NAME_LENGTH:
        raise UserError(f"Give the token a name of at most {MAX_NAME_LENGTH} characters.")
    if Token.objects.filter(owner=owner).count() >= MAX_TOKENS:
        raise UserError(f"You may have at most {MAX_TOKENS} tokens. Revoke one first.")
    secret = f"tw_{secrets.token_urlsafe(32)}"
    _, is_new = Token.objects.get_or_create(
        owner=owner, name=name, defaults={"digest": digest(secret)}
    )
    if not is_new:
        raise UserError(f"You already have a token called “{name}”.")
    return secret


def owner_of(secret: str) -> User | None:
    found = Token.objects.filter(digest=digest(secret), owner__is_active=True)
    if not (token := found.select_related("owner").first()):
        return None
    now = timezone.now()
    if not token.last_used_at or now - token.last_used_at > _USE_NOTED_EVERY:
        found.update(last_used_at=now)
    return token.owner


class RevokeOnNewPassword:
    """Whoever knew the old password may have made a token. Django tells its password validators
    of every new password: from a reset, the account page, the admin or `changepassword`."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return "A new password revokes the account's API tokens."

    def password_changed(self, password: str, user: User) -> None:
        Token.objects.filter(owner=user).delete()
