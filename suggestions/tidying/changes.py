"""Changes to chosen tags, worked out before they are made."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from corpus.aliases import Aliases, aliases_of
from corpus.changes import lock_blogs
from corpus.models import Blog, Rename, Tagging
from corpus.names import distinct_names, tag_key
from corpus.vocabulary import Term, vocabulary
from suggestions.deciding import batches
from suggestions.deciding.bans import own_bans
from suggestions.deciding.decisions import checked_name
from suggestions.many.previews import preview_names
from suggestions.models import Batch
from tagger_site.database import batches as in_batches
from tagger_site.errors import UserError

Affected = dict[int, list[str]]  # Each post, with those of its tags that the change concerns.


@dataclass(frozen=True)
class Renaming:
    terms: list[Term]  # Among them, the tag that has the new name already.
    name: str

    @property
    def is_merge(self) -> bool:
        return len(self.terms) > 1

    @property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def affected(self) -> Affected:
        return posts_having(self.terms, other_than=self.name)


def present_names(blog: Blog, names: Sequence[str]) -> tuple[str, ...]:
    """What the chosen tags are now called."""
    if not names:
        raise UserError("Tick at least one tag first.")
    aliases = aliases_of(blog)
    return distinct_names(aliases.of_name(checked_name(name))[1] for name in names)


def chosen_terms(blog: Blog, names: Sequence[str]) -> list[Term]:
    terms = vocabulary(blog, set(map(tag_key, present_names(blog, names))))
    if not terms:
        raise UserError(f"No post has {'these tags' if len(names) > 1 else 'this tag'} any more.")
    return list(terms.values())


def posts_having(terms: Sequence[Term], other_than: str = "") -> Affected:
    found: Affected = {}
    for term in terms:
        for name, posts in term.spellings.items():
            for post in posts if name != other_than else ():
                found.setdefault(post, []).append(name)
    return found


def renaming(blog: Blog, terms: list[Term], typed: str) -> Renaming:
    """A tag that the others join keeps its spelling, however its name was typed."""
    aliases, keys = aliases_of(blog), [tag_key(term.name) for term in terms]
    aliases.rename(keys, checked_name(typed))
    key, name = aliases.resolve(keys[0], "")
    joined = None if key in keys else vocabulary(blog, [key]).get(key)
    return Renaming([*terms, joined], joined.name) if joined else Renaming(terms, name)


def posts_renamed(rename: Rename) -> Affected:
    """The posts on which a rename changes a name, with the name that it found there."""
    before = Aliases()
    earlier = Rename.objects.filter(blog=rename.blog_id, undone=False, pk__lt=rename.pk)
    for keys, name in earlier.order_by("pk").values_list("keys", "name"):
        before.rename(keys, name)
    stored = set().union(*map(before.keys_of, rename.keys))
    taggings = Tagging.objects.live().filter(blog=rename.blog_id, tag__key__in=stored)
    found: Affected = {}
    for post, key, name in taggings.values_list("post", "tag__key", "name"):
        if (name := before.resolve(key, name)[1]) != rename.name:
            found.setdefault(post, []).append(name)
    return found


def posts_offered(blog: Blog, names: Sequence[str]) -> Affected:
    """The posts whose stored suggestions include these tags."""
    keys, ids = set(map(tag_key, names)), list(blog.posts.live().values_list("pk", flat=True))
    return {
        post: concerned
        for some in in_batches(ids, 5000)
        for post, offered in preview_names(blog, some).items()
        if (concerned := [name for name in offered if tag_key(name) in keys])
    }


@transaction.atomic
def never_suggest(blog: Blog, names: Sequence[str], user: User) -> list[Batch | None]:
    """A batch for each tag, so that each can be allowed again alone."""
    lock_blogs([blog.pk])
    banned = own_bans(blog, aliases_of(blog))
    fresh = [name for name in present_names(blog, names) if tag_key(name) not in banned]
    return [batches.note(blog, Batch.Kind.NEVER, [name], user) for name in fresh]
