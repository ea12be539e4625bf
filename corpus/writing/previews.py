"""Comparing the pending changes with the blog as it is now. Nothing in the blog changes."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict

from django.db import transaction

from corpus.changes import lock_blogs
from corpus.importing.destination import BLOG_REMOVED
from corpus.models import Blog, Post
from corpus.publishers.contract import PostError
from corpus.writing import marks
from corpus.writing.connections import open_publisher, place_of
from corpus.writing.models import PostWrite, Write
from corpus.writing.pending import pending_edits
from corpus.writing.targets import target_of
from tagger_site.database import batches
from tagger_site.errors import UserError
from tagger_site.locks import lock
from tagger_site.progress import Report

_BATCH = 100


@contextmanager
def turn_to_write(blog: Blog) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(lock(f"write-{blog.pk}", timeout=0))
        except TimeoutError:
            raise UserError(f"{blog.title} is being written to. Wait until that ends.") from None
        yield


@contextmanager
def recording(blog: Blog) -> Iterator[None]:
    """A transaction during which neither the blog nor its posts can be deleted."""
    with transaction.atomic(savepoint=False):
        lock_blogs([blog.pk])
        if not Blog.objects.filter(pk=blog.pk).exists():
            raise UserError(BLOG_REMOVED)
        yield


def interrupted(blog: Blog) -> Write | None:
    place, begun = place_of(blog), blog.writes.filter(state=Write.State.WRITING).order_by("-pk")
    return next((write for write in begun if write.was_for(place)), None)


def current_preview(blog: Blog) -> Write | None:
    """None once the tags or the place have changed."""
    fresh = {"revision": blog.revision, "place": place_of(blog)}
    return blog.writes.filter(state=Write.State.PREVIEWED, **fresh).last()


def _refuse_if_half_undone(blog: Blog) -> None:
    """Until the undo has ended, our notes of what the blog holds may be wrong."""
    undoing = blog.writes.in_blog().filter(state=Write.State.UNDOING)
    if any(write.was_for(place_of(blog)) for write in undoing.distinct()):
        raise UserError("The last undo was interrupted. Undo again to finish it.")


def compare(
    blog: Blog, report: Report, *, again: bool = False
) -> tuple[list[PostWrite], dict[int, Sequence[str]]]:
    """The changes to make, and the tags of the posts that have theirs already. It stores nothing.
    Call it during a `turn_to_write`."""
    publisher = open_publisher(blog)
    _refuse_if_half_undone(blog)
    edits = pending_edits(blog, again=again)
    if write := interrupted(blog):
        begun = write.posts.exclude(state=PostWrite.State.PLANNED)
        for post in begun.values_list("post", flat=True):
            edits.pop(post, None)
    planned: list[PostWrite] = []
    same: dict[int, Sequence[str]] = {}
    for number, batch in enumerate(batches(list(edits), _BATCH)):
        report(number * _BATCH / len(edits), "Comparing with the blog")
        posts = Post.objects.in_bulk(batch)
        ones = [PostWrite(post=posts[pk], edit=asdict(edits[pk])) for pk in batch if pk in posts]
        lives = publisher.read([target_of(one.post) for one in ones])
        for one, live in zip(ones, lives, strict=True):
            try:
                if isinstance(live, PostError):
                    raise live
                one.before, one.after = list(live.tags), edits[one.post_id].apply(live.tags)
                if one.before == one.after:
                    same[one.post_id] = live.tags
                    continue
                one.diff = publisher.show(live, one.after)
            except PostError as error:
                one.error = str(error)
            planned.append(one)
    return planned, same


def preview(blog: Blog, report: Report) -> Write:
    """An interrupted write is continued, so that one undo takes back all of it."""
    with turn_to_write(blog):
        write = interrupted(blog) or Write(blog=blog, place=place_of(blog))
        planned, same = compare(blog, report)
        with recording(blog):
            left = set(blog.posts.values_list("pk", flat=True))
            blog.writes.filter(state=Write.State.PREVIEWED).delete()
            marks.note_written(blog, {post: same[post] for post in same.keys() & left})
            write.revision = Blog.objects.values_list("revision", flat=True).get(pk=blog.pk)
            write.save()
            write.posts.filter(state=PostWrite.State.PLANNED).delete()
            for one in planned:
                one.write = write
            PostWrite.objects.bulk_create(one for one in planned if one.post_id in left)
        return write
