from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from corpus.models import Blog, Post
from corpus.reading import NEWEST_FIRST

PER_PAGE = 50


def page_of(request: HttpRequest, rows: Any, size: int = PER_PAGE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posts_page(request: HttpRequest, blog: Blog, names: Mapping[int, Sequence[str]]) -> Page[Any]:
    """Of these posts, newest first, each as (post, its names)."""
    newest = blog.posts.live().order_by(NEWEST_FIRST, "-pk")
    page = page_of(request, [pk for pk in newest.values_list("pk", flat=True) if pk in names])
    posts = Post.objects.in_bulk(page.object_list)
    page.object_list = [(posts[pk], names[pk]) for pk in page.object_list]
    return page
