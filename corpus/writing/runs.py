"""Applying a previewed write, and undoing it. Either can be killed and run again."""

from collections.abc import Sequence

from corpus.models import Blog
from corpus.publishers.contract import Publisher
from corpus.writing import steps
from corpus.writing.connections import connection_of, open_publisher, place_of
from corpus.writing.edits import Edit
from corpus.writing.models import PostWrite, Write
from corpus.writing.pending import pending_edits
from corpus.writing.previews import recording, turn_to_write
from tagger_site.errors import UserError
from tagger_site.progress import Report

State = PostWrite.State
NO_FOLDER = "This site was uploaded, so Tagwright does not know its folder."


def last_write(blog: Blog) -> Write | None:
    return blog.writes.in_blog().last()


def apply(write: Write, report: Report) -> None:
    with turn_to_write(write.blog):
        publisher = _publisher_for(write)
        if not _move(write, [Write.State.PREVIEWED, Write.State.WRITING], Write.State.WRITING):
            return
        _drop_outdated(write)
        # What the preview could not show is not written.
        posts = write.posts.exclude(state=State.WRITTEN).exclude(state=State.PLANNED, error__gt="")
        ones = list(posts.select_related("post").order_by("pk"))
        if publisher.shares_tags:  # So that a post which gains a tag finds it in its new case.
            ones.sort(key=lambda one: not Edit(**one.edit).respelled)
        steps.each(ones, publisher, steps.write, report, "Writing tags")
        _move(write, [Write.State.WRITING], Write.State.WRITTEN)


def undo(write: Write, report: Report) -> None:
    with turn_to_write(write.blog):
        publisher = _publisher_for(write)
        _move(write, Write.State.values, Write.State.UNDOING)
        write.blog.writes.filter(state=Write.State.PREVIEWED).delete()  # It no longer holds.
        write.posts.filter(state=State.PLANNED).delete()
        posts = write.posts.exclude(state=State.UNDONE).select_related("post").order_by("pk")
        steps.each(list(posts), publisher, steps.take_back, report, "Taking the tags back")
        _move(write, [Write.State.UNDOING], Write.State.UNDONE)


def _drop_outdated(write: Write) -> None:
    """Review may have gone on since the preview, as it does after an interruption."""
    edits = pending_edits(write.blog)
    for one in write.posts.filter(state=State.PLANNED, error="").only("write", "post", "edit"):
        if Edit(**one.edit) != edits.get(one.post_id):
            one.delete()


def _publisher_for(write: Write) -> Publisher:
    blog = write.blog
    publisher = open_publisher(blog)
    if not (place := place_of(blog)):
        raise UserError(NO_FOLDER)
    if not write.was_for(place):
        raise UserError(
            f"That write was for {write.place or 'the uploaded files'}, but the tags now go to "
            f"{place}. Connect the blog to the former again."
        )
    if (connection := connection_of(blog)) and connection.unsafe:
        raise UserError(connection.unsafe)
    return publisher


def _move(write: Write, sources: Sequence[str], state: str) -> bool:
    with recording(write.blog):
        if found := Write.objects.filter(pk=write.pk, state__in=sources).exists():
            write.state = state
            write.save()
    return found
