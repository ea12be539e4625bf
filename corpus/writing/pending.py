"""What the blog lacks of the tags as they stand in Tagwright."""

from collections.abc import Sequence

from django.db.models import Q

from corpus.aliases import aliases_of
from corpus.importing.matching import SAVED_DRAFT
from corpus.importing.stored import Stored, stored_taggings
from corpus.models import Blog, Post, Tagging
from corpus.names import tag_key
from corpus.reading import NEWEST_FIRST
from corpus.writing import overruled
from corpus.writing.edits import Edit
from tagger_site.database import batches


def pending_edits(blog: Blog, *, again: bool = False) -> dict[int, Edit]:
    """By post. With `again`, as they would be after `overruled.write_again`."""
    aliases = aliases_of(blog)
    reinstated = dict(overruled.taggings(blog).values_list("pk", "post")) if again else {}
    touched = Q(source=Tagging.Source.ACCEPTED) | Q(removed=True) | Q(written__isnull=False)
    rows = Tagging.objects.filter(blog=blog, post__isnull=False)
    posts = {*rows.filter(touched).values_list("post", flat=True), *reinstated.values()}
    for keys in batches(list(aliases.targets)):
        posts.update(rows.filter(tag__key__in=keys).values_list("post", flat=True))
    in_blog = blog.posts.live().exclude(format=SAVED_DRAFT).order_by(NEWEST_FIRST, "pk")
    ordered = [post for post in in_blog.values_list("pk", flat=True) if post in posts]
    edits = {}
    for batch in batches(ordered):
        stored = stored_taggings(batch, aliases)
        for post in batch:
            edits[post] = _edit(
                [one.with_overruled(False) if one.pk in reinstated else one for one in stored[post]]
            )
    return {post: edit for post, edit in edits.items() if edit}


def seems_unwritten(blog: Blog) -> bool:
    """A quick guess from accepts, removals and renames, for a hint."""
    rows = Tagging.objects.current().filter(blog=blog, written=None, post__state=Post.State.LIVE)
    rows = rows.exclude(post__format=SAVED_DRAFT).exclude(source=Tagging.Source.READER)
    if rows.filter(Q(source=Tagging.Source.ACCEPTED) | Q(removed=True)).exists():
        return True
    targets = aliases_of(blog).targets
    return any(
        name != targets[key][1]
        for keys in batches(list(targets))
        for key, name in rows.filter(tag__key__in=keys).values_list("tag__key", "name").distinct()
    )


def _edit(stored: Sequence[Stored]) -> Edit:
    own = [one for one in stored if one.source != Tagging.Source.READER]
    kept = [one for one in own if one.kept]
    wanted: dict[str, Stored] = {}
    for one in kept:
        wanted.setdefault(tag_key(one.alias), one)
    becomes = {tag_key(one.in_source): one.alias for one in kept}
    edit, covered = Edit(), set()
    for key, name in {
        tag_key(one.in_source): one.in_source for one in own if one.in_source
    }.items():
        if same := wanted.get(key):
            # The blog may have its own spelling of a tag that was accepted here.
            chosen = same.source == Tagging.Source.AUTHOR or same.alias != same.name
            if chosen and same.alias != name:
                edit.rename[name] = same.alias
            covered.add(key)
        elif key in becomes:
            edit.rename[name] = becomes[key]
            covered.add(tag_key(becomes[key]))
        else:
            edit.remove.append(name)
    edit.add.extend(one.alias for key, one in wanted.items() if key not in covered)
    return edit
