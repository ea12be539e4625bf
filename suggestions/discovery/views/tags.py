"""The front page, search, and the pages of tags."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from corpus.names import MAX_TAG_LENGTH, clean_name
from suggestions.discovery import browsing
from suggestions.discovery.asking import MOST_TAGS, Asked, public, tag_query
from suggestions.discovery.cards import blog_cards, post_cards
from suggestions.discovery.kinship import related_topics
from suggestions.discovery.models import Topic
from suggestions.discovery.ranking import LEADING
from suggestions.discovery.search import matching_topics, other_spellings, topic_named
from suggestions.views.paging import page_of

POSTS_PER_PAGE, BLOGS_PER_PAGE = 20, 12
_POPULAR, _RELATED, _MATCHES, _LEADING_BLOGS = 48, 14, 10, 5


@public
def front(request: HttpRequest) -> HttpResponse:
    page = page_of(request, browsing.active_blogs(), BLOGS_PER_PAGE)
    context = {"topics": Topic.objects.all()[:_POPULAR], "page": page, "blogs": blog_cards(page)}
    return render(request, "discovery/front.html", context)


@public
def completions(request: HttpRequest) -> HttpResponse:
    """For the last of the names typed."""
    *before, last = _typed(request)
    context = {
        "matches": matching_topics(last, _MATCHES),
        "query": tag_query([*request.GET.getlist("tag"), *before]),
    }
    return render(request, "discovery/_matches.html", context)


@public
def search(request: HttpRequest) -> HttpResponse:
    names = [name for name in [*request.GET.getlist("tag"), *_typed(request)] if name]
    return redirect(reverse("discover_tag") + tag_query(names))


@public
def tag(request: HttpRequest) -> HttpResponse:
    asked = Asked.of(request.GET.getlist("tag"))
    if asked.unknown:
        context: dict[str, Any] = {
            "asked": asked,
            "matches": matching_topics(asked.unknown[0], 2 * _MATCHES),
            "query": tag_query([*asked.names, *asked.unknown[1:]]),
        }
        return render(request, "discovery/unknown.html", context, status=404)
    if not (topics := asked.topics):
        return redirect("discover")
    posts, blogs = browsing.post_ids(browsing.best_entries(topics)), browsing.best_blogs(topics)
    context = {
        "asked": asked,
        "related": related_topics(topics, posts, _RELATED),
        "spellings": other_spellings(topics[0]) if len(topics) == 1 else [],
        "limits": {"tags": MOST_TAGS, "newest": LEADING, "combined": browsing.MOST_COMBINED},
        "cut": len(topics) > 1 and min(one.posts for one in topics) > browsing.MOST_COMBINED,
        "show": "best",
    }
    if request.GET.get("show") == "blogs":
        page = page_of(request, blogs, BLOGS_PER_PAGE)
        context |= {"show": "blogs", "blogs": blog_cards(page, topics)}
    else:
        if request.GET.get("show") == "newest" and len(topics) == 1:
            posts, context["show"] = browsing.post_ids(browsing.newest_entries(topics[0])), "newest"
        page = page_of(request, posts, POSTS_PER_PAGE)
        context |= {"posts": post_cards(page), "blogs": blog_cards(blogs[:_LEADING_BLOGS], topics)}
    return render(request, "discovery/tag.html", context | {"page": page})


def _typed(request: HttpRequest) -> list[str]:
    """Commas separate tags, unless they are part of one."""
    text = clean_name(request.GET.get("q", "")[: MOST_TAGS * MAX_TAG_LENGTH])
    names = [name.strip() for name in re.split("[,，、]", text)]
    return [text] if len(names) > 1 and topic_named(text) else names
