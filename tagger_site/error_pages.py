"""The answer to a request that raised, in a view or in middleware."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from tagger_site import disk


def server_error(request: HttpRequest) -> HttpResponse:
    if not disk.is_full(sys.exception()):
        return defaults.server_error(request)
    status = HTTPStatus.INSUFFICIENT_STORAGE
    if request.get_preferred_type(["application/json", "text/html"]) == "text/html":
        return HttpResponse(render_to_string("507.html", {"cause": disk.FULL}), status=status)
    return JsonResponse({"detail": disk.FULL}, status=status)
