"""A reader's bookmarks, as tags on the posts and blogs that they point to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from corpus.changes import lock_blogs, touch
from corpus.importers.records import Bookmark, Bookmarks
from corpus.importing.destination import Destination
from corpus.importing.keys import address_key, indexed
from corpus.importing.summary import BookmarkSummary, Summary
from corpus.importing.taggings import New, TaggingChanges
from corpus.models import Blog, Post, Tagging
from corpus.names import tag_key
from tagger_site.database import batches


class _Target(NamedTuple):
    blog: int
    post: int | None
    own: bool  # Nobody else reviews the blog, so a private bookmark stays private there.


def attach_bookmarks(bookmarks: Bookmarks, destination: Destination) -> Summary:
    user = destination.owner
    by_address: dict[str, list[Bookmark]] = defaultdict(list)
    for bookmark in bookmarks.items:
        by_address[address_key(bookmark.url)].append(bookmark)
    # Where one file calls a tag both private and public, it is private.
    wanted: dict[tuple[_Target, str], tuple[str, bool]] = {}
    matched: dict[int, bool] = {}
    for address, target in _targets([key for key in by_address if key], user):
        for bookmark in by_address[address]:
            private = bookmark.private or destination.private
            if target.own or not private:
                matched[id(bookmark)] = private
            for name in bookmark.tags:
                first, secret = wanted.get((target, tag_key(name)), (name, False))
                wanted[target, tag_key(name)] = first, secret or private
    added = _write(wanted, user)
    unmatched = len(bookmarks.items) - len(matched)
    return Summary(bookmarks=BookmarkSummary(len(matched), unmatched, sum(matched.values()), added))


def _targets(addresses: Sequence[str], user: User) -> Iterator[tuple[str, _Target]]:
    """Only what the user has, or anyone may see: a match must not betray a draft."""
    mine = Blog.objects.reviewed_by(user)
    own = set(mine.values_list("pk", flat=True))
    alone = set(mine.filter(memberships=None).values_list("pk", flat=True))
    public = set(Blog.objects.public().filter(demo=False).values_list("pk", flat=True))
    for batch in batches(addresses):
        keys = {indexed(address): address for address in batch}
        posts = Post.objects.live().filter(address_key__in=keys)
        visible = posts.filter(Q(draft=False, restricted=False) | Q(blog__in=mine))
        for key, blog, post in visible.values_list("address_key", "blog", "pk"):
            if blog in own or blog in public:
                yield keys[key], _Target(blog, post, blog in alone)
        for site, blog in Blog.objects.filter(site__in=batch).values_list("site", "pk"):
            if blog in own or (blog in public and Post.objects.public().filter(blog=blog).exists()):
                yield site, _Target(blog, None, blog in alone)


@transaction.atomic
def _write(wanted: dict[tuple[_Target, str], tuple[str, bool]], user: User) -> int:
    lock_blogs(target.blog for target, _ in wanted)
    given = Tagging.objects.filter(user=user, source=Tagging.Source.READER)
    rows = given.values_list("blog", "post", "tag__key", "pk", "private")
    known: dict[tuple[object, ...], tuple[int | None, bool]] = {row[:3]: row[3:] for row in rows}
    changes, made_private, changed = TaggingChanges(), [], set()
    for (target, key), (name, private) in wanted.items():
        pk, was_private = known.get((target.blog, target.post, key), (None, False))
        if pk is None and (target.own or not private):
            changes.added.append(New(target.blog, target.post, name, "reader", private=private))
            changed.add(target.blog)
        elif pk and private and not was_private:
            made_private.append(pk)
            changes.withdrawn += [] if target.own else [pk]
            changed.add(target.blog)
    for batch in batches(made_private):
        Tagging.objects.filter(pk__in=batch).update(private=True)
    changes.write(user.pk)
    touch(changed, posts=bool(made_private))
    return len(changes.added)
