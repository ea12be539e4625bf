"""Tags that readers give to other people's listed posts and blogs."""

import re
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from corpus.aliases import aliases_of
from corpus.changes import lock_blogs, touch
from corpus.models import Blog, Tagging
from corpus.moderation import moderated
from corpus.names import distinct_names, tag_key
from corpus.services import tag_ids
from suggestions.deciding.decisions import checked_name
from suggestions.deciding.subjects import Subject
from suggestions.discovery.visibility import Gate
from tagger_site.errors import UserError

LONGEST, MOST_PER_SUBJECT, MOST_PER_DAY = 60, 10, 200


def given_by(user: User) -> QuerySet[Tagging]:
    """Those that the owner or the site declined too, so that a reader can take any tag back."""
    banned = Q(tag__banned=True) | Q(tag__merged_into__banned=True)
    declined = Case(When(Q(removed=True) | banned, then=True), default=False)
    return _ever_given_by(user).filter(withdrawn_at=None).annotate(declined=declined)


def given_to(subject: Subject, user: User) -> QuerySet[Tagging]:
    where = Q(post=subject.post) if subject.post else Q(blog=subject.blog, post=None)
    return given_by(user).filter(where).order_by("pk")


@transaction.atomic
def add(subject: Subject, typed: str, user: User) -> None:
    """All the tags typed, or none. One that the reader has already given is left as it is."""
    blog = subject.blog
    if Blog.objects.reviewed_by(user).filter(pk=blog.pk).exists():
        raise UserError("This is your own blog. Tag it on its review pages.")
    lock_blogs([blog.pk])
    # So that requests to several blogs at once cannot pass the daily limit together.
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user.pk)
    aliases, gate = aliases_of(blog), Gate(blog)
    given = {aliases.of_name(one.name)[0] for one in given_to(subject, user)}
    names = {aliases.of_name(name)[0]: name for name in _names(typed)}
    new = {tag_key(name): name for key, name in names.items() if key not in given}
    if new:
        _check_limits(user, len(given), len(new))
    instead = moderated([*new, *names])
    for key, name in names.items():
        banned = None in (instead.get(key, key), instead.get(tag_key(name), key))
        if banned or not gate.admits(subject.post_id, name):
            raise UserError(f"“{name}” cannot be added here: the author or the site declined it.")
    if new:
        tags = tag_ids(list(new))
        shared = {"blog": blog, "post": subject.post, "source": Tagging.Source.READER, "user": user}
        Tagging.objects.bulk_create(Tagging(tag_id=tags[k], name=new[k], **shared) for k in new)
        touch([blog.pk], posts=False)


@transaction.atomic
def take_back(tagging: Tagging) -> None:
    lock_blogs([tagging.blog_id])
    Tagging.objects.filter(pk=tagging.pk).update(withdrawn_at=timezone.now())
    touch([tagging.blog_id], posts=True)


def _ever_given_by(user: User) -> QuerySet[Tagging]:
    return Tagging.objects.filter(user=user, source=Tagging.Source.READER, private=False)


def _names(typed: str) -> list[str]:
    names = distinct_names(re.split("[,，、]", typed)) or ("",)
    if max(map(len, names)) > LONGEST:
        raise UserError(f"A tag may have at most {LONGEST} characters. Separate tags with commas.")
    return list(map(checked_name, names))


def _check_limits(user: User, given: int, new: int) -> None:
    if given + new > MOST_PER_SUBJECT:
        raise UserError(f"You can give one post or blog at most {MOST_PER_SUBJECT} tags.")
    recent = _ever_given_by(user).filter(created_at__gt=timezone.now() - timedelta(days=1))
    if recent.count() + new > MOST_PER_DAY:
        raise UserError(f"You can give at most {MOST_PER_DAY} tags in 24 hours. Try again later.")
