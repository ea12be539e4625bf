import logging
import time
from collections.abc import Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from tagger_site.health import Health

logger = logging.getLogger("tagger_site.requests")

Handler: TypeAlias = Callable[[HttpRequest], HttpResponseBase]


def answer_health(get_response: Handler) -> Handler:
    """Ahead of everything else, since a load balancer asks over plain HTTP and by any name."""
    health = Health()

    def handle(request: HttpRequest) -> HttpResponseBase:
        if request.path not in ("/health", "/health/"):
            return get_response(request)
        report = health.report()
        status = 503 if report["status"] == "down" else 200
        return JsonResponse(report, status=status, headers={"Cache-Control": "no-store"})

    return handle


def log_requests(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        milliseconds = 1000 * (time.perf_counter() - start)
        line = "%s %s status=%s ms=%.0f"
        logger.info(line, request.method, _route(request), response.status_code, milliseconds)
        return response

    return handle


def _route(request: HttpRequest) -> str:
    """The address's pattern, with only its numbers filled in: the rest may be a secret."""
    if not (match := request.resolver_match):
        return "-"
    route = match.route
    for name, value in match.kwargs.items():
        route = route.replace(f"<int:{name}>", str(value))
    return f"/{route}"
