"""Renaming, removing and banning tags. GET shows the posts affected, and POST acts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from corpus import access
from corpus.aliases import aliases_of
from corpus.models import Blog
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from suggestions.deciding import batches
from suggestions.deciding.bans import own_bans
from suggestions.deciding.notices import announce
from suggestions.models import Batch
from suggestions.tidying import changes
from suggestions.views.paging import posts_page
from suggestions.views.undoing import way_back
from tagger_site.errors import UserError

BlogView = Callable[[HttpRequest, Blog], HttpResponse]


def tidy_view(view: BlogView) -> Callable[[HttpRequest, int], HttpResponse]:
    """Finds the blog, and turns a refusal into a page."""

    @wraps(view)
    def wrapped(request: HttpRequest, pk: int) -> HttpResponse:
        blog = access.reviewed_blog(request, pk)
        try:
            return view(request, blog)
        except UserError as refusal:
            if request.headers.get("HX-Request"):
                return HttpResponse(str(refusal), status=400, content_type="text/plain")
            response = show(request, blog, "refused", refusal=refusal)
            response.status_code = 400 if request.method == "POST" else 200
            return response

    return never_cache(wrapped)


def show(request: HttpRequest, blog: Blog, template: str, **context: Any) -> HttpResponse:
    context |= {"blog": blog, "back": _back(request, blog)}
    return render(request, f"suggestions/tidy/{template}.html", context)


def finish(request: HttpRequest, blog: Blog, *made: Batch | None) -> HttpResponse:
    announce(request, *made)
    return redirect(_back(request, blog))


def _back(request: HttpRequest, blog: Blog) -> str:
    return way_back(request, reverse("tidy", args=[blog.pk]))


@require_http_methods(["GET", "POST"])
@tidy_view
def rename(request: HttpRequest, blog: Blog) -> HttpResponse:
    asked = request.POST if request.method == "POST" else request.GET
    terms = changes.chosen_terms(blog, asked.getlist("tag"))
    if request.method == "GET" and "to" not in asked:
        completions = [term.name for term in vocabulary(blog).values()]
        return show(request, blog, "choose_name", terms=terms, completions=completions)
    change = changes.renaming(blog, terms, asked.get("to", ""))
    if request.method == "POST":
        made = batches.rename(blog, change.names, change.name, access.user_of(request))
        return finish(request, blog, made)
    if not change.affected:
        raise UserError("The tag has that name already.")
    banned = own_bans(blog, aliases_of(blog))
    return show(
        request,
        blog,
        "rename",
        change=change,
        names=[term.name for term in terms],
        banned=any(tag_key(name) in banned for name in (*change.names, change.name)),
        page=posts_page(request, blog, change.affected),
    )


@require_http_methods(["GET", "POST"])
@tidy_view
def remove(request: HttpRequest, blog: Blog) -> HttpResponse:
    if request.method == "POST":
        names = changes.present_names(blog, request.POST.getlist("tag"))
        return finish(request, blog, batches.remove(blog, names, access.user_of(request)))
    terms = changes.chosen_terms(blog, request.GET.getlist("tag"))
    page = posts_page(request, blog, changes.posts_having(terms))
    return show(request, blog, "remove", names=[term.name for term in terms], page=page)


@require_http_methods(["GET", "POST"])
@tidy_view
def never(request: HttpRequest, blog: Blog) -> HttpResponse:
    if request.method == "POST":
        made = changes.never_suggest(blog, request.POST.getlist("tag"), access.user_of(request))
        return finish(request, blog, *made)
    names = changes.present_names(blog, request.GET.getlist("tag"))
    page = posts_page(request, blog, changes.posts_offered(blog, names))
    return show(request, blog, "never", names=names, page=page)
