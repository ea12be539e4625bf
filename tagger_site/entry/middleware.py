from math import ceil
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from tagger_site.entry.limits import MINUTE, TooOften
from tagger_site.entry.passwords import mark_as_known


@receiver(user_logged_in)
def _note_sign_in(request: Any, user: User, **_: Any) -> None:
    request.just_signed_in = user


class LimitsMiddleware(MiddlewareMixin):
    """Answers a page that was tried too often, and marks the browser that has just signed in."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOften):
            return None
        response = render(request, "429.html", {"wait": ceil(error.seconds / MINUTE)}, status=429)
        response["Retry-After"] = error.seconds
        return response

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        if user := getattr(request, "just_signed_in", None):
            mark_as_known(response, user)
        return response
