from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corpus import access
from corpus.models import Blog
from suggestions.deciding import batches, decisions
from suggestions.deciding.history import batch_entries, decision_entries, entries, timeline
from suggestions.models import Batch, Decision
from suggestions.tidying.changes import posts_renamed
from suggestions.views.paging import page_of, posts_page
from suggestions.views.undoing import row_key, way_back

_LONGEST_SEARCH = 200


@require_GET
@never_cache
def history(request: HttpRequest, pk: int) -> HttpResponse:
    """With `batch`, the posts of that one entry."""
    blog = access.reviewed_blog(request, pk)
    if "batch" in request.GET:
        return _opened(request, blog, row_key(request.GET["batch"]))
    search = request.GET.get("q", "")[:_LONGEST_SEARCH]
    page = page_of(request, timeline(blog, search))
    context = {"blog": blog, "page": page, "entries": entries(blog, list(page)), "search": search}
    return render(request, "suggestions/history/list.html", context)


def _opened(request: HttpRequest, blog: Blog, pk: int) -> HttpResponse:
    batch = get_object_or_404(Batch, blog=blog, pk=pk)
    context: dict[str, Any] = {"blog": blog, "entry": batch_entries(blog, [pk])[pk]}
    if batch.rename:
        context["page"] = posts_page(request, blog, posts_renamed(batch.rename))
    else:
        keys = batches.decisions_of([batch]).order_by("pk").values_list("pk", flat=True)
        page = page_of(request, keys)
        found = decision_entries(blog, list(page))
        context |= {"page": page, "entries": [found[key] for key in page]}
    return render(request, "suggestions/history/batch.html", context)


@require_POST
def undo_decision(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    chosen = Decision.objects.filter(blog=blog, pk=row_key(request.POST.get("decision", "")))
    get_object_or_404(chosen)
    if decisions.revert(blog, chosen, access.user_of(request)):
        messages.success(request, "The decision was undone.")
    else:
        messages.info(request, "Nothing changed: that decision had been undone or replaced.")
    return redirect(way_back(request, reverse("history", args=[pk])))
