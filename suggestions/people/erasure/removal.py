"""The job that deletes a closed account. It can be repeated from any point."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import SET_NULL, QuerySet

from corpus import services, uploads
from corpus.changes import touch
from corpus.importing.turns import turn_to_import
from corpus.models import Blog, Post
from suggestions.discovery.upkeep import catch_up
from suggestions.fitting import shards, versions
from suggestions.fitting.scheduling import shards_of
from suggestions.models import Receipt
from suggestions.people.erasure import borrowed, closing, sqlite_file, traces
from tagger_site.database import batches, with_pauses
from tagger_site.jobs.models import Job
from tagger_site.locks import lock
from tagger_site.progress import Report

_POSTS_AT_ONCE, _ROWS_AT_ONCE = 200, 2000


def erase(user_id: int, report: Report) -> None:
    report(0, "Erasing an account")
    with turn_to_import(user_id):
        closing.withdraw(user_id)  # An import that was running may have added a blog.
        Blog.objects.filter(owner=user_id).update(staged=True)  # So that no job works on them.
        _leave_models(closing.blogs_taught_by(user_id))
        borrowed.blank_in_showings(user_id)
        _delete_readers_tags(user_id)
        _delete_blogs(user_id, report)
        _delete_user(user_id)
    report(0.9, "Removing what named it")
    borrowed.blank_in_previews()
    traces.delete_sessions(user_id)
    traces.blank_admin_log()
    catch_up()
    sqlite_file.rewrite()


def _leave_models(blog_ids: set[int]) -> None:
    """A fit that began before the account was closed has published a model that knows it."""
    for shard in set(shards_of(list(blog_ids))):
        with lock(f"fit-{shard}"):
            shards.describe(shard)
    versions.condemn(blog_ids)


def _delete_readers_tags(user_id: int) -> None:
    for some in _in_turns(closing.readers_tags(user_id).exclude(blog__owner=user_id)):
        rows = list(some.values_list("blog", "tag"))
        with transaction.atomic():
            touch((blog for blog, _ in rows), posts=True)
            some.delete()
            services.delete_unused_tags(list({tag for _, tag in rows}))


def _delete_blogs(user_id: int, report: Report) -> None:
    blogs = Blog.objects.filter(owner=user_id)
    traces.drop_from_experiments(set(blogs.values_list("name", flat=True)))
    posts = Post.objects.filter(blog__in=blogs)
    total = posts.count()
    for number, some in enumerate(_in_turns(posts, _POSTS_AT_ONCE)):
        report(0.9 * number * _POSTS_AT_ONCE / total, "Deleting posts")
        services.delete_posts(some.only("pk"))
    for some in _in_turns(Receipt.objects.filter(blog__in=blogs)):
        some.delete()
    for some in _in_turns(blogs, 10):
        services.delete_blogs(some)


def _delete_user(user_id: int) -> None:
    """What they did on other people's blogs stays, without their name."""
    for token in Job.objects.filter(owner=user_id).values_list("arguments__upload", flat=True):
        if token:
            uploads.discard(token)
    for link in User._meta.related_objects:
        if link.on_delete is SET_NULL:
            field, model = link.field.name, link.field.model
            for some in _in_turns(model._default_manager.filter(**{field: user_id})):
                some.update(**{field: None})
    User.objects.filter(pk=user_id).delete()


def _in_turns(rows: QuerySet[Any], size: int = _ROWS_AT_ONCE) -> Iterator[QuerySet[Any]]:
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for batch in with_pauses(batches(keys, size)):
        yield rows.model._default_manager.filter(pk__in=batch)
