"""The API as a whole: who may call it, and how it refuses."""

from contextlib import suppress

from csp.decorators import csp_update
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.defaults import page_not_found
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.openapi.docs import DocsBase
from ninja.security import HttpBearer

from corpus.importers.values import label
from suggestions.api import tokens
from suggestions.api.endpoints import router
from tagger_site.database import OUTAGES
from tagger_site.entry.limits import MINUTE, Limit, TooOften
from tagger_site.errors import UserError


class Bearer(HttpBearer):
    """A browser's session never counts, so no other site can call the API through it."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if owner := tokens.owner_of(token):
            request.user = owner
            if settings.API_RATE:
                with suppress(*OUTAGES):  # A full disk must not stop those who only read.
                    Limit("API", settings.API_RATE, MINUTE).count(owner.pk)
        return owner


class Reference(DocsBase):
    """ninja's own page uses a CDN unless ninja is an installed app, which every command would
    then have to import."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **_: object) -> HttpResponse:
        return render(request, "api/reference.html")


api = NinjaAPI(
    title="Tagwright API",
    version="1",
    description="Make a token on the [API page](/tokens/), and enter it under Authorize.",
    urls_namespace="api",
    auth=Bearer(),
    docs=Reference(),
    docs_decorator=csp_update({"img-src": ["data:"]}),  # Swagger UI's style sheet holds its icons.
)
api.add_router("", router, tags=["Blogs"])


def _problem(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """For any address that the site lacks. A program is answered in JSON."""
    if not request.path.startswith("/api/"):
        return page_not_found(request, exception)
    return _problem(request, 404, "The API has no such address. /api/docs lists them.")


@api.exception_handler(Http404)
def _unknown_blog(request: HttpRequest, _: Http404) -> HttpResponse:
    return _problem(request, 404, "You have no blog with this id. /api/blogs lists yours.")


@api.exception_handler(AuthenticationError)
def _unknown_token(request: HttpRequest, _: AuthenticationError) -> HttpResponse:
    response = _problem(request, 401, "Send a valid token as `Authorization: Bearer TOKEN`.")
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(TooOften)
def _too_often(request: HttpRequest, error: TooOften) -> HttpResponse:
    response = _problem(request, 429, f"Send at most {settings.API_RATE:,} requests a minute.")
    response["Retry-After"] = error.seconds
    return response


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, _: RequestDataTooBig) -> HttpResponse:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    return _problem(request, 413, f"A request may have at most {limit:,} bytes.")


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    source, *place = (first := error.errors[0])["loc"]
    # In a body, the first step is only the name of the operation's argument.
    steps = place[1:] if source == "body" else place
    return _problem(request, 422, f"{label('.'.join(map(str, steps))) or source}: {first['msg']}.")


@api.exception_handler(UserError)
def _refused(request: HttpRequest, error: UserError) -> HttpResponse:
    return _problem(request, 422, str(error))
