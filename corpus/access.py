"""Look-ups by who asks: `owned` for the owner alone, `reviewed` for members too. They answer 404,
since a 403 would reveal that someone else's row exists."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from corpus.models import Blog, BlogQuerySet, Post


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)  # LoginRequiredMiddleware lets nobody else through.


def owned_blogs(request: HttpRequest) -> BlogQuerySet:
    return Blog.objects.reviewed().filter(owner=user_of(request))


def owned_blog(request: HttpRequest, pk: int) -> Blog:
    return get_object_or_404(owned_blogs(request), pk=pk)


def reviewed_blogs(request: HttpRequest) -> BlogQuerySet:
    return Blog.objects.reviewed_by(user_of(request))


def reviewed_blog(request: HttpRequest, pk: int) -> Blog:
    return get_object_or_404(reviewed_blogs(request), pk=pk)


def reviewed_post(request: HttpRequest, pk: int) -> Post:
    posts = Post.objects.live().select_related("blog")
    return get_object_or_404(posts, pk=pk, blog__in=reviewed_blogs(request))
