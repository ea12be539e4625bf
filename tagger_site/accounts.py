from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from tagger_site.errors import UserError


def account(username: str | None = None) -> User:
    """The named user, or else the operator: the first superuser, made without a password."""
    users = User.objects.filter(is_active=True)
    if username:
        if user := users.filter(username=username).first():
            return user
        raise UserError(f'There is no user called "{username}".')
    if operator := users.filter(is_superuser=True).order_by("pk").first():
        return operator
    if User.objects.filter(username="owner").exists():
        raise UserError("No superuser is active. Make one with the createsuperuser command.")
    return User.objects.create_superuser("owner", password=None)


def sign_in_link(user: User, port: int) -> str:
    """An address that signs the user in once."""
    from sesame.utils import get_query_string  # Every command loads this module.

    return link_to("sign_in_by_link", port) + get_query_string(user)


def link_to(route: str, port: int | str, **parts: Any) -> str:
    """A whole address. It never rests on a request's Host header, which the sender chooses."""
    return (settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + reverse(route, **parts)


def digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would only slow each request.
    return sha256(secret.encode()).hexdigest()
