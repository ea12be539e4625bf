from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from corpus import access
from suggestions.deciding import batches, notices
from suggestions.models import Batch

_LONGEST_KEY = 18  # Digits that a database integer is sure to hold.


def row_key(text: str) -> int:
    """0, which no row has, for anything but a key."""
    return int(text) if text.isdecimal() and len(text) <= _LONGEST_KEY else 0


def way_back(request: HttpRequest, default: str) -> str:
    """The request's `next`, if that is a page of this site."""
    address = request.POST.get("next") or request.GET.get("next", "")
    safe = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if safe else default


@require_POST
def undo_batch(request: HttpRequest, pk: int) -> HttpResponse:
    """With `through`, also the batches that were made together with it, up to that one."""
    within_reach = Batch.objects.filter(blog__in=access.reviewed_blogs(request))
    first = get_object_or_404(within_reach, pk=pk)
    last = max(pk, row_key(request.GET.get("through", "")))
    together = within_reach.filter(blog=first.blog_id, kind=first.kind, pk__range=(pk, last))
    done = list(together.select_related("blog", "rename").order_by("pk"))
    with transaction.atomic():
        for batch in done:
            batches.undo(batch, access.user_of(request))
    if request.headers.get("HX-Request"):
        return HttpResponse()
    messages.success(request, f"Undone: {notices.summary(done)}")
    return redirect(way_back(request, reverse("blog", args=[first.blog_id])))
