"""The page of a listed blog or post, where readers also tag it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from corpus.access import reviewed_blogs, user_of
from suggestions.deciding.subjects import Subject
from suggestions.discovery import browsing, reader_tags
from suggestions.discovery.asking import Asked, public, with_current_index
from suggestions.discovery.cards import blog_cards, own_first, post_cards
from suggestions.discovery.kinship import similar_blogs
from suggestions.discovery.models import Entry, Use
from suggestions.discovery.views.tags import POSTS_PER_PAGE
from suggestions.discovery.visibility import listed_blogs, listed_posts
from suggestions.views.paging import page_of
from tagger_site.errors import UserError

_TAGS, _SIMILAR = 30, 5


@public
def show(request: HttpRequest, pk: int, whole: bool) -> HttpResponse:
    return _page(request, _subject(pk, whole))


@require_POST
@with_current_index
def add_tag(request: HttpRequest, pk: int, whole: bool) -> HttpResponse:
    subject, typed = _subject(pk, whole), request.POST.get("tags", "")
    try:
        reader_tags.add(subject, typed, user_of(request))
    except UserError as error:
        return _page(request, subject, error=str(error), typed=typed)
    messages.success(request, "Added. The author will see your tags as suggestions.")
    return redirect(_address(subject))


@require_POST
def take_back(request: HttpRequest, pk: int) -> HttpResponse:
    tagging = get_object_or_404(reader_tags.given_by(user_of(request)), pk=pk)
    reader_tags.take_back(tagging)
    messages.success(request, f"You took back “{tagging.name}”.")
    if "from_list" in request.POST:
        return redirect("discover_mine")
    return redirect(_address(Subject(tagging.blog, tagging.post)))


@require_GET
@never_cache
@with_current_index
def mine(request: HttpRequest) -> HttpResponse:
    """A tag on something that is no longer listed is shown without saying what that was."""
    page = page_of(request, reader_tags.given_by(user_of(request)).order_by("-pk"))
    posts = {card.pk: card for card in post_cards([one.post_id for one in page if one.post_id])}
    blogs = listed_blogs().in_bulk([one.blog_id for one in page if not one.post_id])
    rows = [
        (one, posts.get(one.post_id), None if one.post_id else blogs.get(one.blog_id))
        for one in page
    ]
    return render(request, "discovery/mine.html", {"page": page, "rows": rows})


def _subject(pk: int, whole: bool) -> Subject:
    if whole:
        blog = get_object_or_404(listed_blogs(), pk=pk)
        if not blog.posts.public().exists():
            raise Http404
        return Subject(blog)
    post = get_object_or_404(listed_posts().select_related("blog"), pk=pk)
    return Subject(post.blog, post)


def _address(subject: Subject) -> str:
    kind = "post" if subject.post else "blog"
    return reverse(f"discover_{kind}", args=[subject.post_id or subject.blog.pk])


def _page(request: HttpRequest, subject: Subject, **refusal: str) -> HttpResponse:
    blogs = blog_cards([subject.blog.pk])
    posts = post_cards([subject.post.pk] if subject.post else [])
    if not blogs or (subject.post and not posts):  # Withdrawn this very moment.
        raise Http404
    context: dict[str, Any] = {"blog": blogs[0], "address": _address(subject), **refusal}
    if request.user.is_authenticated:
        context["given"] = reader_tags.given_to(subject, user_of(request))
        context["is_own"] = reviewed_blogs(request).filter(pk=subject.blog.pk).exists()
    if posts:
        template, context["post"] = "discovery/post.html", posts[0]
    else:
        template = "discovery/blog.html"
        context |= _about_blog(request, subject, similar_blogs(blogs[0].profile, _SIMILAR))
    return render(request, template, context, status=400 if refusal else 200)


def _about_blog(
    request: HttpRequest, subject: Subject, similar: dict[int, list[str]]
) -> dict[str, Any]:
    blog, asked = subject.blog, Asked.of(request.GET.getlist("tag"))
    posts = [] if asked.unknown else browsing.blog_posts(blog, asked.topics)
    page = page_of(request, posts, POSTS_PER_PAGE)
    uses = Use.objects.filter(blog=blog, posts__gt=0).order_by("-fit", "name")
    return {
        "asked": asked,
        "page": page,
        "posts": post_cards(page),
        "whole": sorted(Entry.objects.filter(blog=blog, post=None), key=own_first)[:_TAGS],
        "authored": uses.filter(authored=True)[:_TAGS],
        "collaborative": uses.filter(authored=False)[:_TAGS],
        "similar": [(card, similar[card.profile.pk]) for card in blog_cards(list(similar))],
    }
