"""Which stored posts a whole export or folder shows to have been deleted."""

from collections.abc import Iterable
from datetime import datetime

from corpus.importing.recognition import Newcomer
from corpus.importing.spool import Entry
from corpus.models import Blog


def deleted_posts(
    blog: Blog, posts: Newcomer, matched: Iterable[Entry], as_of: datetime
) -> list[int]:
    unreadable = {skipped.path for skipped in posts.source.skipped} - {""}
    present = {entry.post for entry in matched}
    own = blog.posts.live().filter(format=posts.source.format).exclude(as_of__gt=as_of)
    if newest := posts.spool.newest:
        # Last month's export says nothing of what the site's API has brought since.
        own = own.exclude(from_partial_source=True, date__gt=newest)
    rows = own.values_list("pk", "path").iterator()
    expected = [pk for pk, path in rows if path not in unreadable]
    missing = [pk for pk in expected if pk not in present]
    # One part of a split export, or one year's folder, looks complete too. What lacks most of
    # the blog is taken for such a part.
    return missing if 2 * len(missing) <= len(expected) else []
