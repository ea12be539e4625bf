"""Changes to many posts at once, each with one undo. Doing one twice does it once."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from corpus.aliases import Aliases, aliases_of
from corpus.changes import lock_blogs, touch
from corpus.models import Blog, Rename
from corpus.names import tag_key
from corpus.vocabulary import vocabulary
from suggestions.deciding.decisions import Action, Choice, checked_name, record, revert
from suggestions.deciding.merging import keep_refusals
from suggestions.models import Batch, Decision

Kind = Batch.Kind


@transaction.atomic
def decide_together(
    blog: Blog, kind: Kind, choices: Sequence[Choice], user: User, names: Sequence[str] = ()
) -> Batch | None:
    """None if nothing changed, as for the functions below."""
    batch = Batch.objects.create(blog=blog, user=user, kind=kind, names=list(names))
    if record(blog, choices, user, batch):
        return batch
    batch.delete()
    return None


@transaction.atomic
def remove(blog: Blog, names: Sequence[str], user: User) -> Batch | None:
    """Take tags off every post that has them."""
    lock_blogs([blog.pk])
    terms = vocabulary(blog, set(map(tag_key, names))).values()
    choices = [Choice(post, term.name, Action.REMOVED) for term in terms for post in term.posts]
    return decide_together(blog, Kind.REMOVE, choices, user, [term.name for term in terms])


@transaction.atomic
def rename(blog: Blog, names: Sequence[str], new_name: str, user: User) -> Batch | None:
    """Give tags one name, which merges them with each other and with any tag of that name."""
    lock_blogs([blog.pk])
    before, new_name, keys = aliases_of(blog), checked_name(new_name), [*map(tag_key, names)]
    after = Aliases(dict(before.targets))
    after.rename(keys, new_name)
    if after == before:
        return None
    keep_refusals(blog, after.keys_of(after.of_name(new_name)[0]), before)
    touch([blog.pk], posts=False)
    renamed = Rename.objects.create(blog=blog, keys=keys, name=new_name)
    return Batch.objects.create(
        blog=blog, user=user, kind=Kind.RENAME, names=list(names), rename=renamed
    )


@transaction.atomic
def note(blog: Blog, kind: Kind, names: Sequence[str], user: User) -> Batch | None:
    """Record that tags are never to be suggested, or are to be kept apart."""
    lock_blogs([blog.pk])
    names = sorted(map(checked_name, names))
    if Batch.objects.in_force(blog, kind).filter(names=names).exists():
        return None
    touch([blog.pk], posts=False)
    return Batch.objects.create(blog=blog, user=user, kind=kind, names=names)


@transaction.atomic
def undo(batch: Batch, user: User) -> None:
    """Decisions made since on the same post and tag stay."""
    lock_blogs([batch.blog_id])
    if Batch.objects.filter(pk=batch.pk, undone_at=None).update(undone_at=timezone.now()):
        Rename.objects.filter(batch=batch).update(undone=True)
        revert(batch.blog, batch.decision_set.all(), user, batch)
        touch([batch.blog_id], posts=False)


def decisions_of(done: Sequence[Batch]) -> QuerySet[Decision]:
    """Without those that undid the batches."""
    original = Q(batch__undone_at=None) | Q(created_at__lt=F("batch__undone_at"))
    return Decision.objects.filter(original, batch__in=done)
