"""Starting and stopping the blind study. One runs at a time."""

import re
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from corpus.models import Blog
from suggestions.feedback.models import Study
from tagger_site.errors import UserError
from tagger_site.locks import lock_until_commit


@transaction.atomic
def start(depth: int, blogs: Sequence[Blog]) -> Study:
    """For these blogs, or with none for all."""
    lock_until_commit("study")
    if Study.objects.running().exists():
        raise UserError("A study is running already. Stop it first.")
    study = Study.objects.create(depth=depth, everyone=not blogs)
    study.blogs.set(blogs)
    return study


def stop(pk: int) -> None:
    Study.objects.running().filter(pk=pk).update(stopped_at=timezone.now())


def find_blog(text: str, researcher: User) -> Blog:
    """By name if the researcher may know that, or else by the number that its owner gives."""
    blogs = Blog.objects.reviewed().filter(demo=False)
    named = list(_known_to(researcher, blogs).filter(name=text))
    if not named and re.fullmatch(r"[0-9]{1,18}", text):
        named = list(blogs.filter(pk=int(text)))
    if not named:
        raise UserError(f"“{text}” is not a blog's number, nor the name of one that you can see.")
    return named[0]


def _known_to(researcher: User, blogs: QuerySet[Blog]) -> QuerySet[Blog]:
    if researcher.has_perm("corpus.view_blog"):
        return blogs
    own = Blog.objects.reviewed_by(researcher)
    return blogs.filter(Q(pk__in=own) | Q(listed=True, private=False, excluded=False))
