"""Tags that a write leaves without posts. They are never deleted, as undo could not bring back
their ids, which menus and plugins refer to."""

from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from corpus.writing.connections import connection_of
from corpus.writing.models import PostWrite, Write


def emptied_tags(write: Write) -> list[str]:
    """Only a platform has tags apart from its posts."""
    if not connection_of(write.blog):
        return []
    dropped: dict[str, str] = {}
    held: set[str] = set()
    posts = write.posts.exclude(state=PostWrite.State.UNDONE)
    for before, after, error in posts.values_list("before", "after", "error").iterator():
        dropped |= {tag_key(name): name for name in before}
        held.update(map(tag_key, before if error else after))
    gone = dropped.keys() - held
    return [dropped[key] for key in sorted(gone - vocabulary(write.blog, gone).keys())]
