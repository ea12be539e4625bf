from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corpus import access
from corpus.models import Blog
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from suggestions.deciding.decisions import Action
from suggestions.deciding.notices import announce
from suggestions.feedback.pausing import paused_by_study
from suggestions.many.by_tag import Search, leads
from suggestions.views.numbers import numbers
from tagger_site.errors import UserError

_MOST_COMPLETIONS = 1000


@require_GET
@never_cache
@paused_by_study
def by_tag(request: HttpRequest, blog: Blog) -> HttpResponse:
    typed = request.GET.get("tag", "")
    context: dict[str, Any] = {"blog": blog}
    try:
        search = Search(blog, typed) if typed else None
    except UserError as error:
        search, context["error"] = None, error
    if not search:
        return render(request, "suggestions/many/tags.html", context | {"leads": leads(blog)})
    likely, doubtful = search.rows(_passed_over(request, search))
    context |= {"search": search, "likely": likely, "doubtful": doubtful, "twin": search.twin()}
    if not likely:
        context["leads"] = [lead for lead in leads(blog) or () if lead[0] != search.name][:6]
    return render(request, "suggestions/many/tag.html", context)


@require_GET
def tag_list(request: HttpRequest, pk: int) -> HttpResponse:
    """The blog's tags, for the browser to complete from."""
    terms = list(vocabulary(access.reviewed_blog(request, pk)).values())[:_MOST_COMPLETIONS]
    return render(request, "suggestions/many/_options.html", {"terms": terms})


@require_POST
@paused_by_study
def decide(request: HttpRequest, blog: Blog, action: str) -> HttpResponse:
    try:
        search = Search(blog, request.POST.get("tag", ""))
    except UserError as error:
        messages.error(request, str(error))
        return redirect("by_tag", blog.pk)
    if ticked := numbers(" ".join(request.POST.getlist("post"))):
        announce(request, search.decide(sorted(ticked), action, access.user_of(request)))
        if action == Action.ACCEPTED:
            # Unticked is not rejected, but the next search must not tick them for the blogger.
            passed = _passed_over(request, search) | numbers(request.POST.get("listed", ""))
            request.session["passed_over"] = [*_subject(search), sorted(passed - ticked)]
    else:
        messages.info(request, "Tick a post first.")
    return redirect(reverse("by_tag", args=[blog.pk], query={"tag": search.name}))


def _subject(search: Search) -> list[object]:
    return [search.blog.pk, tag_key(search.name)]


def _passed_over(request: HttpRequest, search: Search) -> set[int]:
    *subject, posts = request.session.get("passed_over", [[]])
    return set(posts) if subject == _subject(search) else set()
