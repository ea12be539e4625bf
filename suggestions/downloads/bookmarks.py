"""A Netscape bookmarks file within the limits of both Pinboard and linkding."""

import re
from collections.abc import Iterator
from html import escape

from corpus.models import Blog
from corpus.names import clean_name, distinct_names
from suggestions.downloads.posts import Tagged, tagged_batches

_LONGEST_TAG = 64  # linkding's limit
_LONGEST_TITLE, _MOST_TAGS = 255, 100  # Pinboard's


def bookmarks_file(blog: Blog) -> Iterator[str]:
    title = escape(blog.title)
    yield (
        "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n"
        '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">\n'
        f"<TITLE>{title}</TITLE>\n<H1>{title}</H1>\n<DL><p>\n"
    )
    unknown = 0
    for batch in tagged_batches(blog):
        published = [one for one in batch if not one.post.draft]
        unknown += sum(not one.post.url for one in published)
        yield "".join(_bookmark(blog, one) for one in published if one.post.url)
    yield "</DL><p>\n"
    if unknown:
        yield f"Posts left out because their address is not known: {unknown:,}\n"


def _bookmark(blog: Blog, one: Tagged) -> str:
    post = one.post
    attributes = {"HREF": post.url}
    if post.date and post.date.timestamp() > 0:
        attributes["ADD_DATE"] = str(int(post.date.timestamp()))
    attributes["PRIVATE"] = str(int(blog.private or post.restricted))
    attributes["TAGS"] = ",".join(distinct_names(map(_one_word, one.tags))[:_MOST_TAGS])
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
    title = clean_name(post.title or "Untitled")[:_LONGEST_TITLE]
    return f"<DT><A {written}>{escape(title)}</A>\n"


def _one_word(name: str) -> str:
    word = "-".join(name.replace(",", " ").split())
    # Pinboard would hide `.NET` from everyone but its owner.
    return re.sub(r"^\.", "dot", word)[:_LONGEST_TAG]
