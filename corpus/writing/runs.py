"""Applying a previewed write, and undoing it. Either can be killed and run again."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import transaction

from corpus.models import Blog
from corpus.names import tag_key
from corpus.publishers.contract import AlteredError, ChangedError, Live, PostError, Publisher
from corpus.writing import marks
from corpus.writing.connections import connection_of, open_publisher, place_of
from corpus.writing.edits import Edit, taken_back
from corpus.writing.models import PostWrite, Write
from corpus.writing.pending import pending_edits
from corpus.writing.previews import recording, turn_to_write
from corpus.writing.targets import read_live
from tagger_site.errors import UserError
from tagger_site.progress import Report

State = PostWrite.State
Step = Callable[[PostWrite, Publisher], Live]
_ATTEMPTS = 3  # At a post that someone is editing.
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
        _each(ones, publisher, _write, report, "Writing tags")
        _move(write, [Write.State.WRITING], Write.State.WRITTEN)


def undo(write: Write, report: Report) -> None:
    with turn_to_write(write.blog):
        publisher = _publisher_for(write)
        _move(write, Write.State.values, Write.State.UNDOING)
        write.blog.writes.filter(state=Write.State.PREVIEWED).delete()  # It no longer holds.
        write.posts.filter(state=State.PLANNED).delete()
        posts = write.posts.exclude(state=State.UNDONE).select_related("post").order_by("pk")
        _each(list(posts), publisher, _take_back, report, "Taking the tags back")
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


def _save(one: PostWrite) -> None:
    with recording(one.write.blog):
        if not PostWrite.objects.filter(pk=one.pk).exists():
            raise PostWrite.DoesNotExist
        one.save()
        one.write.save(update_fields=["changed_at"])  # Any import under way is now outdated.


def _each(
    posts: Sequence[PostWrite], publisher: Publisher, step: Step, report: Report, stage: str
) -> None:
    for number, one in enumerate(posts):
        report(number / len(posts), stage)
        with suppress(PostWrite.DoesNotExist):  # Its post has been deleted meanwhile.
            _conclude(one, _attempt(one, publisher, step))


def _attempt(one: PostWrite, publisher: Publisher, step: Step) -> Live | None:
    for _ in range(_ATTEMPTS):
        try:
            one.error = ""
            return step(one, publisher)
        except AlteredError as error:  # The platform may keep no revision of its own.
            one.old_body, one.error = one.old_body or error.body, str(error)
            with suppress(PostWrite.DoesNotExist):
                _save(one)
            raise UserError(f"{error} Its old text is on the Write back page.") from None
        except PostError as error:
            one.error = str(error)
            if not isinstance(error, ChangedError):
                break
    return None


def _conclude(one: PostWrite, live: Live | None) -> None:
    with transaction.atomic():
        _save(one)
        if not live:
            return
        if one.state == State.UNDONE:
            marks.note_restored(one.write.blog, one.post_id, live.tags, one.marks)
        else:
            marks.note_written(one.write.blog, {one.post_id: live.tags}, one.added)
        if one.before == one.after:  # Someone else got there first.
            one.delete()


def _write(one: PostWrite, publisher: Publisher) -> Live:
    live = read_live(publisher, one.post)
    edit = Edit(**one.edit)
    tags = edit.apply(live.tags)
    # If an earlier run's write arrived, its record of the old tags must stay.
    if one.state == State.PLANNED or not _same(live.tags, tags, publisher, tag_key):
        # A shared tag may have got its new case through an earlier post, which undo must know.
        shared = edit.respelled if publisher.shares_tags else ()
        previewed = Edit(rename={name: name for name in one.before if tag_key(name) in shared})
        one.before, one.after, one.form = previewed.apply(live.tags), tags, live.form
        one.marks = marks.marks_of(one.post_id)
    if tags != list(live.tags):
        # Noted first, so that a write whose answer is lost can still be undone.
        one.state = State.SENT
        _save(one)
        live = _set(one, publisher, live, tags)
    one.state = State.WRITTEN
    return live


def _take_back(one: PostWrite, publisher: Publisher) -> Live:
    live = read_live(publisher, one.post)
    tags = taken_back(live.tags, one.before, one.after)
    if not _same(live.tags, tags, publisher):
        live = _set(one, publisher, live, tags, one.form)
    one.state = State.UNDONE
    return live


def _set(
    one: PostWrite, publisher: Publisher, live: Live, tags: Sequence[str], form: str | None = None
) -> Live:
    publisher.write(live, tags, form)
    live = read_live(publisher, one.post)
    # A shared tag that the post has gained keeps the blog's spelling.
    if not _same(live.tags, tags, publisher, tag_key if publisher.shares_tags else str):
        raise PostError(
            f"After the write, the blog shows these tags: {', '.join(live.tags) or 'none'}."
        )
    return live


def _same(
    tags: Sequence[str], others: Sequence[str], publisher: Publisher, by: Callable[[str], str] = str
) -> bool:
    first, second = [*map(by, tags)], [*map(by, others)]
    return first == second if publisher.ordered else sorted(first) == sorted(second)
