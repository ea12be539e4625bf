"""Checking a password, within limits that a guesser cannot turn against the account's owner."""

from typing import Any

from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.debug import sensitive_variables

from tagger_site.entry.limits import HOUR, MINUTE, Limit, network_of
from tagger_site.entry.names import folded

_PERIOD = 10 * MINUTE
FOR_NAME_FROM_NETWORK = Limit("sign-in for a name from a network", 10, _PERIOD)
FROM_NETWORK = Limit("sign-in from a network", 100, _PERIOD)
FOR_NAME = Limit("sign-in for a name", 50, _PERIOD)
FROM_KNOWN_BROWSER = Limit("sign-in from a known browser", 10, _PERIOD)

_COOKIE, _KNOWN_FOR = "tagwright_known", 365 * 24 * HOUR
_LONGEST_TYPED = 1000  # Folding a name of megabytes would take seconds.


class LimitedBackend(ModelBackend):
    """Every sign-in form comes here, the admin's too. Unknown names are counted like any other."""

    @sensitive_variables("password")
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **_: Any,
    ) -> User | None:
        if username is None:
            return None
        name = folded(username[:_LONGEST_TYPED])
        limits = _limits(request, name) if request else []
        for limit, subject in limits:
            limit.count(subject)
        if user := super().authenticate(request, name, password):
            for limit, subject in limits:
                limit.give_back(subject)
        return user


def _limits(request: HttpRequest, name: str) -> list[tuple[Limit, object]]:
    if request.get_signed_cookie(_COOKIE, None, salt=_salt(name), max_age=_KNOWN_FOR):
        return [(FROM_KNOWN_BROWSER, name)]
    network = network_of(request)
    # A refused try reaches no later limit, so one network cannot use up a name's tries.
    return [(FOR_NAME_FROM_NETWORK, (name, network)), (FROM_NETWORK, network), (FOR_NAME, name)]


def _salt(name: str) -> str:
    """With the password's hash, so that whoever knew an earlier one is a stranger again."""
    return str(User.objects.filter(username=name).values_list("pk", "password").first())


def mark_as_known(response: HttpResponseBase, user: User) -> None:
    """Other people's guesses will not count against this browser."""
    response.set_signed_cookie(
        _COOKIE,
        "yes",
        salt=_salt(user.username),
        max_age=_KNOWN_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
