from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from corpus import access
from corpus.writing.pending import seems_unwritten
from suggestions.deciding.reader_suggestions import awaiting_owner
from suggestions.feedback.models import Study
from suggestions.review.listing import Listing
from suggestions.review.overview import first_untagged, next_steps, tag_figures


@require_GET
@never_cache
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    counts, tags, untagged = Listing(blog).counts(), tag_figures(blog), first_untagged(blog)
    unwritten = blog.owner_id == request.user.pk and not blog.demo and seems_unwritten(blog)
    context = {
        "blog": blog,
        "counts": counts,
        "tags": tags,
        "untagged": untagged,
        "readers_tagged_blog": None in awaiting_owner(blog),
        "steps": next_steps(counts, tags, untagged, unwritten, bool(Study.objects.covering(blog))),
    }
    return render(request, "suggestions/overview.html", context)
