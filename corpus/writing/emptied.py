"""Tags that a write leaves without posts. They are never deleted, as undo could not bring back
their ids, which menus and plugins refer to."""

from collections.abc import Iterable, Sequence

from corpus.models import Blog
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from corpus.writing.connections import connection_of


def emptied_tags(
    blog: Blog, posts: Iterable[tuple[Sequence[str], Sequence[str], str]]
) -> list[str]:
    """Each post is its tags before and after the write, and its error. Only a platform has
    tags apart from its posts."""
    if not connection_of(blog):
        return []
    dropped: dict[str, str] = {}
    held: set[str] = set()
    for before, after, error in posts:
        dropped |= {tag_key(name): name for name in before}
        held.update(map(tag_key, before if error else after))
    gone = dropped.keys() - held
    return [dropped[key] for key in sorted(gone - vocabulary(blog, gone).keys())]
