"""Writing one post after another, or taking their writes back, with a record of each."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import transaction

from corpus.names import tag_key
from corpus.publishers.contract import AlteredError, ChangedError, Live, PostError, Publisher
from corpus.writing import marks
from corpus.writing.edits import Edit, taken_back
from corpus.writing.models import PostWrite
from corpus.writing.previews import recording
from corpus.writing.targets import read_live
from tagger_site.errors import UserError
from tagger_site.progress import Report

State = PostWrite.State
Step = Callable[[PostWrite, Publisher], Live]
_ATTEMPTS = 3  # At a post that someone is editing.


def each(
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


def _save(one: PostWrite) -> None:
    with recording(one.write.blog):
        if not PostWrite.objects.filter(pk=one.pk).exists():
            raise PostWrite.DoesNotExist
        one.save()
        one.write.save(update_fields=["changed_at"])  # Any import under way is now outdated.


def write(one: PostWrite, publisher: Publisher) -> Live:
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


def take_back(one: PostWrite, publisher: Publisher) -> Live:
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
