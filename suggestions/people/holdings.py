"""All that is one person's, as rows. Each column is named here, so that no secret slips in."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from corpus import quotas
from corpus.models import Blog, Membership, Post, Rename, Tagging
from corpus.reading import exported_posts
from corpus.web.addresses import shown_address
from corpus.web.models import Subscription
from corpus.writing.models import Connection, PostWrite
from suggestions.api.models import Token
from suggestions.models import Batch, Decision, Showing, Visit
from tagger_site.database import batches
from tagger_site.jobs.models import Job

Row = dict[str, Any]


def holdings(user: User) -> dict[str, Iterable[Row]]:
    """By the name of their file."""
    own = Blog.objects.reviewed().filter(owner=user)
    posts = Post.objects.filter(blog__in=own)
    return {
        "account": [_account(user)],
        "posts": exported_posts(posts.live()),
        "hidden_posts": exported_posts(posts.filter(state=Post.State.HIDDEN)),
        **_settings(user),
        **_tags(user, own),
        **_work(user, own),
    }


def _account(user: User) -> Row:
    limit = quotas.limit_of(user)
    fields = ("username", "email", "first_name", "last_name", "date_joined", "last_login")
    return {name: _plain(getattr(user, name)) for name in fields} | {
        "quota_posts": limit and limit.posts,
        "quota_bytes": limit and limit.size,
    }


def _settings(user: User) -> dict[str, Iterable[Row]]:
    blogs = Blog.objects.live().filter(owner=user)
    followed = _rows(Subscription.objects.filter(blog__in=blogs), "address kind", blog="blog__name")
    return {
        "blogs": _rows(
            blogs, "name title url private listed demo folder created_at", neighbour="reference"
        ),
        "followed": (row | {"address": shown_address(row["address"])} for row in followed),
        "connections": _rows(
            Connection.objects.filter(blog__in=blogs), "platform site user", blog="blog__name"
        ),
        "memberships": _rows(
            Membership.objects.filter(Q(user=user) | Q(blog__in=blogs)),
            "created_at",
            blog="blog__name",
            member="user__username",
        ),
        "api_tokens": _rows(Token.objects.filter(owner=user), "name created_at last_used_at"),
        "jobs": _rows(Job.objects.filter(owner=user), "task state created_at finished_at"),
    }


def _tags(user: User, own: QuerySet[Blog]) -> dict[str, Iterable[Row]]:
    """Other readers stay nameless, and what they took back or keep private is left out."""
    by_reader = Q(source=Tagging.Source.READER)
    theirs = ~by_reader | Q(user=user) | Q(private=False, withdrawn_at=None)
    elsewhere = Tagging.objects.filter(by_reader, user=user).exclude(blog__in=own)
    return {
        "taggings": _rows(
            Tagging.objects.filter(theirs, blog__in=own),
            "source private bulk removed created_at withdrawn_at",
            blog="blog__name",
            post="post__uid",
            tag="name",
        ),
        "renames": _rows(
            Rename.objects.filter(blog__in=own), "keys name undone", blog="blog__name"
        ),
        "reader_tags": _rows(
            elsewhere,
            "private created_at withdrawn_at",
            tag="name",
            url=Case(
                When(Q(post=None, blog__in=Blog.objects.public()), then="blog__url"),
                When(Exists(Post.objects.public().filter(pk=OuterRef("post"))), then="post__url"),
            ),
        ),
    }


def _work(user: User, own: QuerySet[Blog]) -> dict[str, Iterable[Row]]:
    """What anyone did on the user's blogs, and what the user did on any. A blog that they have
    left is no longer named, nor are its posts."""
    within_reach = Q(blog__in=Blog.objects.reviewed_by(user))
    blog, post = (Case(When(within_reach, then=name)) for name in ("blog__name", "post__uid"))
    theirs = Q(blog__in=own) | Q(user=user)
    of_post = {"blog": "post__blog__name", "post": "post__uid"}
    return {
        "decisions": _rows(
            Decision.objects.filter(theirs),
            "action batch created_at",
            blog=blog,
            post=post,
            tag="name",
            by="user__username",
        ),
        "batches": _rows(
            Batch.objects.filter(theirs),
            "id kind names created_at undone_at",
            blog=blog,
            new_name="rename__name",
            by="user__username",
        ),
        "pages_seen": _rows(Showing.objects.filter(user=user), "created_at", blog=blog, post=post),
        "reviewed": _rows(Visit.objects.filter(post__blog__in=own), "skipped left_at", **of_post),
        "writes": _rows(
            PostWrite.objects.filter(write__blog__in=own), "state before after old_body", **of_post
        ),
    }


def _rows(rows: QuerySet[Any], fields: str, **others: Any) -> Iterator[Row]:
    """No cursor stays open while a slow client reads."""
    columns = others | {name: name for name in fields.split()}
    for batch in batches(list(rows.order_by("pk").values_list("pk", flat=True))):
        some = rows.model.objects.filter(pk__in=batch).order_by("pk")
        for values in list(some.values_list(*columns.values())):
            yield dict(zip(columns, map(_plain, values), strict=True))


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, datetime) else value
