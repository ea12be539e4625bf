"""Where a static site's files are, so that tags can be written back to them."""

from collections.abc import Iterator
from dataclasses import replace

from corpus.importers.records import PostRecord, Source
from corpus.models import Blog, Post
from corpus.uploads import is_upload


def home_of(source: Source, blog: Blog) -> Iterator[tuple[str, str]]:
    """The blog's fields. One more post does not move the site."""
    if source.format == "markdown" and (source.complete or blog.staged):
        yield "generator", source.generator
        if source.folder and not is_upload(source.folder):
            yield "folder", str(source.folder)


def moves(source: Source, blog: Blog) -> bool:
    return dict(home_of(source, blog)).get("folder", blog.folder) != blog.folder


def heed_its_site(source: Source) -> None:
    """A posts folder or a file on this machine is as hidden as the site around it makes it."""
    if source.folder and not source.generator and not is_upload(source.folder):
        from corpus.importers.static_sites.markdown import hidden_as_in_their_site  # Slow to load.

        source.posts = hidden_as_in_their_site(source.posts, source.folder)


def in_its_place(record: PostRecord, source: Source, blog: Blog, post: Post | None) -> PostRecord:
    """A file that comes alone knows neither its path in the site nor what it inherits there."""
    if source.format != "markdown" or source.complete or blog.staged:
        return record
    if blog.folder and source.folder and source.folder.is_relative_to(blog.folder):
        path = (source.folder.relative_to(blog.folder) / record.path).as_posix()
    elif post and post.original_digest and post.path.endswith(f"/{record.path}"):
        path = post.path
    else:
        return record
    inherited = post.inherited_tags if post else (None if blog.generator else ())
    return replace(record, path=path, inherited_tags=inherited)
