from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from corpus import access
from suggestions.feedback.models import Study

PAUSED = "These suggestions are paused while the site runs a blind study, which they would bias."


def paused_by_study(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Finds the blog for a view that shows or takes Best's suggestions for many posts. In a study
    that would give Best's part of the pool away, and take its surest tags before they were judged.
    """

    @wraps(view)
    def unless_paused(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        blog = access.reviewed_blog(request, pk)
        if not Study.objects.covering(blog):
            return view(request, blog, **arguments)
        if request.headers.get("HX-Request"):
            return HttpResponseClientRefresh()
        return render(request, "feedback/paused.html", {"blog": blog})

    return unless_paused
