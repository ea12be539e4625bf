"""A Markdown file as a post of a blog."""

from dataclasses import dataclass, replace
from pathlib import Path

from corpus.importers import PostRecord
from corpus.importers.values import storable
from corpus.importing.keys import digest_of, indexed, title_key
from corpus.models import Blog, Post
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from suggestions.deciding.decisions import Action
from suggestions.deciding.subjects import Subject


@dataclass(frozen=True)
class PostFile:
    path: Path
    post: PostRecord
    pending: tuple[str, ...] = ()  # Accepted in review, but not in the file.


def within(blog: Blog, file: PostFile) -> PostFile:
    """The file with what the blog knows of it."""
    tags = _tags(blog, file.post)
    if not (stored := _stored_post(blog, file)):
        return replace(file, post=replace(file.post, tags=tags))
    written = set(map(tag_key, tags))
    pending = tuple(
        one.name
        for key, one in Subject(blog, stored).standings.items()
        if one.verdict == Action.ACCEPTED and key not in written
    )
    return PostFile(file.path, replace(file.post, id=stored.uid, tags=tags + pending), pending)


def _tags(blog: Blog, post: PostRecord) -> tuple[str, ...]:
    """`tags: rye bread` is two tags to Jekyll and one to Hugo. The blog's own tags tell which."""
    whole = " ".join(tags := post.tags or ())
    is_one_string = len(tags) > 1 and whole.encode() in (post.original or b"")
    return (whole,) if is_one_string and vocabulary(blog, [tag_key(whole)]) else tags


def _stored_post(blog: Blog, file: PostFile) -> Post | None:
    """By its path from any folder above it, else by its bytes, else by its title and date."""
    posts, post = blog.posts.live(), file.post
    endings = [
        storable("/".join(parts[start:]))
        for parts in (file.path.absolute().parts, file.path.resolve().parts)
        # Every page bundle has an index file.
        for start in range(1, len(parts) - (file.path.stem == "index"))
    ]
    if by_path := list(posts.filter(path__in=endings)):
        return max(by_path, key=lambda one: len(one.path))
    if copy := posts.filter(original_digest=digest_of(post.original or b"")).first():
        return copy
    namesakes = [
        one
        for one in posts.filter(title_key=indexed(title_key(post.title)) or 0)
        # Sources differ in time zone, while a series repeats its title on other days.
        if not (one.date and post.date) or abs(one.date - post.date).days < 1
    ]
    return namesakes[0] if len(namesakes) == 1 else None
