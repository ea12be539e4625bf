"""The review page. It is scored on each request, and fetching it changes nothing."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from corpus import access
from corpus.models import Post
from corpus.names import MAX_TAG_LENGTH, clean_name, tag_key
from corpus.reading import read_texts
from corpus.vocabulary import vocabulary
from suggestions.asking.snapshots import language_of
from suggestions.deciding.subjects import Subject
from suggestions.engine.text import analyzer
from suggestions.engine.tidy import near_twin
from suggestions.models import Place
from suggestions.review.board import board_of
from suggestions.review.cards import card_of
from suggestions.review.highlights import find_marks, paragraphs
from suggestions.review.listing import Listing
from tagger_site.jobs.models import Job

_BLOG_TAGS_SHOWN = 30


@require_GET
@never_cache
def review_post(request: HttpRequest, pk: int) -> HttpResponse:
    post = access.reviewed_post(request, pk)
    return _queue_page(request, Listing.of(post.blog, request.GET), post)


@require_GET
@never_cache
def next_post(request: HttpRequest, pk: int) -> HttpResponse:
    post = access.reviewed_post(request, pk)
    listing = Listing.of(post.blog, request.GET)
    return _queue_page(request, listing, listing.after(post))


@require_GET
@never_cache
def previous_post(request: HttpRequest, pk: int) -> HttpResponse:
    post = access.reviewed_post(request, pk)
    listing = Listing.of(post.blog, request.GET)
    return _queue_page(request, listing, listing.before(post) or post)


@require_GET
@never_cache
def resume(request: HttpRequest, pk: int) -> HttpResponse:
    """With a filter, it starts at the top of that list instead."""
    blog = access.reviewed_blog(request, pk)
    places = Place.objects.filter(blog=blog, user=request.user.pk, post__in=blog.posts.live())
    if not request.GET and (place := places.select_related("post").first()):
        listing = Listing.of(blog, QueryDict(place.query_string.removeprefix("?")))
        return _queue_page(request, listing, place.post)
    listing = Listing.of(blog, request.GET)
    return _queue_page(request, listing, listing.posts().first())


@require_GET
@never_cache
def queue_end(request: HttpRequest, pk: int) -> HttpResponse:
    return _queue_page(request, Listing.of(access.reviewed_blog(request, pk), request.GET), None)


@require_GET
@never_cache
def review_blog(request: HttpRequest, pk: int) -> HttpResponse:
    blog = access.reviewed_blog(request, pk)
    recent = list(Listing(blog, "all").posts()[:5])
    texts = read_texts([post.pk for post in recent])
    context = {
        "blog": blog,
        "most_used": list(vocabulary(blog).values())[:_BLOG_TAGS_SHOWN],
        "recent": [(post, text[:400]) for post, (_, text) in zip(recent, texts, strict=True)],
    }
    return render(request, "suggestions/whole_blog.html", context | _scored(Subject(blog), ""))


@require_GET
@never_cache
def words(request: HttpRequest, pk: int) -> HttpResponse:
    """Where the title and the paragraphs have a tag's `name`, or the `words` quoted for it."""
    post = access.reviewed_post(request, pk)
    names = [request.GET.get(one, "")[:MAX_TAG_LENGTH] for one in ("name", "words")]
    passages = [post.title, *paragraphs(post.text)]
    return JsonResponse({"marks": find_marks(analyzer(language_of(post.blog)), passages, names)})


@require_GET
@never_cache
def twin(request: HttpRequest, pk: int) -> HttpResponse:
    """The blog's tag that a new `name` probably means."""
    blog = access.reviewed_blog(request, pk)
    name = clean_name(request.GET.get("name", ""))[:MAX_TAG_LENGTH]
    others = {
        term.name: term.posts for key, term in vocabulary(blog).items() if key != tag_key(name)
    }
    found = near_twin(name, others, language_of(blog)) if name else None
    return JsonResponse({"twin": found, "uses": len(others[found]) if found else 0})


def _queue_page(request: HttpRequest, listing: Listing, post: Post | None) -> HttpResponse:
    blog = listing.blog
    context: dict[str, Any] = {"blog": blog, "listing": listing, "post": post}
    if post:
        context |= _scored(Subject(blog, post), listing.query_string)
    else:
        address = reverse("queue_end", args=[blog.pk]) + listing.query_string
        context |= {"counts": Listing(blog).counts(), "card": {"address": address}}
    return render(request, "suggestions/post.html", context)


def _scored(subject: Subject, query_string: str) -> dict[str, Any]:
    board = board_of(subject)
    # The fit may end between this page and its first question about work in progress.
    awaited = Job.Task.FIT if board.learning else ""
    return {"board": board, "card": card_of(subject, board, query_string), "awaited": awaited}
