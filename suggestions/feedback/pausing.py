from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from corpus import access
from suggestions.feedback.models import Study


def paused_by_study(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a blog's pages that show Best's suggestions for many posts. They would give its part
    of the pool away, and take its surest tags before they were judged."""

    @wraps(view)
    def unless_paused(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        blog = access.reviewed_blog(request, pk)
        if Study.objects.covering(blog):
            return render(request, "feedback/paused.html", {"blog": blog})
        return view(request, pk, **arguments)

    return unless_paused
