from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from corpus import access
from suggestions.deciding.standings import standings
from suggestions.many.previews import preview_names, unsettled
from suggestions.review.listing import TABS, Listing

POSTS_PER_PAGE = 30
_READERS_TAGS = 5


@require_GET
@never_cache
def blog(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    listing = Listing.of(blog, request.GET)
    posts = listing.posts().select_related("visit")
    page = Paginator(posts, POSTS_PER_PAGE).get_page(request.GET.get("page"))
    ids = [post.pk for post in page]
    tags = standings(blog, ids)
    previews = preview_names(blog, ids)
    for post in page:
        post.tags = [one for one in tags[post.pk].values() if one.present]
        waiting = [one.name for one in tags[post.pk].values() if one.from_readers]
        post.from_readers = waiting[:_READERS_TAGS]
        suggested = unsettled(previews.get(post.pk, []), tags[post.pk].values())
        post.suggested = [name for name in suggested if name not in post.from_readers]
    counts = listing.counts()
    context = {
        "blog": blog,
        "listing": listing,
        "tabs": [(tab, label, counts[tab]) for tab, label in TABS.items()],
        "page": page,
    }
    return render(request, "suggestions/blog.html", context)
