"""Recording what a blogger decided."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus.aliases import aliases_of
from corpus.changes import lock_blogs, touch
from corpus.models import Blog, Tagging
from corpus.names import MAX_TAG_LENGTH, clean_name, tag_key
from corpus.services import tag_ids
from corpus.vocabulary import vocabulary
from suggestions.deciding.standings import Standing, standings
from suggestions.feedback import outcomes
from suggestions.models import Batch, Decision, Showing
from tagger_site.database import batches
from tagger_site.errors import UserError
from tagger_site.inserting import insert_objects

Action, Way, Source = Decision.Action, Decision.Way, Tagging.Source


class Choice(NamedTuple):
    post: int | None
    name: str
    action: str
    showing: Showing | None = None
    column: str = ""  # The list in which it was clicked.
    way: str = ""


def checked_name(name: str) -> str:
    if not tag_key(name):
        raise UserError("Type a tag first.")
    if len(name := clean_name(name)) > MAX_TAG_LENGTH:
        raise UserError(f"A tag may have at most {MAX_TAG_LENGTH} characters.")
    return name


@transaction.atomic(savepoint=False)
def record(
    blog: Blog, choices: Sequence[Choice], user: User, batch: Batch | None = None
) -> list[Decision]:
    """Carry out choices on the blog's own posts, of which the last on each tag counts. One that
    changes nothing, such as a repeated click, is not recorded."""
    lock_blogs([blog.pk])
    aliases = aliases_of(blog)
    named = [(one, *aliases.of_name(checked_name(one.name))) for one in choices]
    latest = {(one.post, key): (one, name) for one, key, name in named}
    now = standings(blog, [post for post, _ in latest], aliases)
    changes = []
    for (post, key), (choice, name) in latest.items():
        standing = now[post].get(key) or Standing(name)
        if not standing.settled:
            standing.name = name
        if (action := _outcome(standing, choice.action)) != standing.verdict:
            changes.append((key, standing, choice._replace(action=action)))
    if not changes:
        return []
    keys = {key for key, _, _ in changes}
    tags, terms = tag_ids(list(keys)), vocabulary(blog, keys, aliases)
    create = insert_objects if batch else Decision.objects.bulk_create  # A batch needs no keys.
    decisions = create(
        Decision(
            blog=blog,
            post_id=choice.post,
            tag_id=tags[key],
            name=terms[key].name if key in terms and not standing.settled else standing.name,
            action=choice.action,
            before=standing.verdict,
            batch=batch,
            user=user,
            way=choice.way,
            **_as_shown(choice),
        )
        for key, standing, choice in changes
    )
    _retag(decisions, [standing for _, standing, _ in changes])
    outcomes.renew(blog, [one.post_id for one in decisions], aliases)
    touch([blog.pk], posts=False)
    return decisions


@transaction.atomic
def revert(
    blog: Blog, decisions: QuerySet[Decision], user: User, batch: Batch | None = None
) -> int:
    """Restore what stood before these decisions, where none has been made since."""
    lock_blogs([blog.pk])
    rows = list(decisions.values_list("pk", "post", "before"))
    now = standings(blog, [post for _, post, _ in rows])
    last = {one.decision: one for tags in now.values() for one in tags.values()}
    choices = [
        Choice(post, one.name, Action.UNDONE if one.struck_off else before, way=Way.RESTORED)
        for pk, post, before in rows
        if (one := last.get(pk))
    ]
    return len(record(blog, choices, user, batch))


def _outcome(standing: Standing, action: str) -> str:
    """The verdict that a choice leads to. Only a removal takes an author's tag away."""
    if action == Action.REMOVED:
        return action if standing.present or standing.decision else standing.verdict
    if standing.struck_off:
        return standing.verdict if action == Action.REJECTED else Action.UNDONE
    return standing.verdict if action == Action.ACCEPTED and standing.authored else action


def _as_shown(choice: Choice) -> dict[str, object]:
    if not choice.showing:
        return {}
    position = choice.showing.position(choice.column, choice.name)
    return {
        "showing": choice.showing,
        "ranks": choice.showing.ranks(choice.name),
        "column": choice.column if position else "",
        "position": position,
        "model_version_id": choice.showing.model_version_id,
    }


def _retag(decisions: Sequence[Decision], before: Sequence[Standing]) -> None:
    withdrawn: list[int] = []
    overruled: list[int] = []
    removed: dict[bool, list[int]] = {True: [], False: []}
    for decision, standing in zip(decisions, before, strict=True):
        withdrawn += standing.taggings[Source.ACCEPTED]
        removed[decision.action == Action.REMOVED] += standing.taggings[Source.AUTHOR]
        unwanted = decision.action in (Action.REMOVED, Action.REJECTED)
        removed[unwanted] += standing.taggings[Source.READER]
        # This decision is newer than what was changed back in the blog, so that is not asked
        # about. But a deletion stands until the blogger asks for the tag.
        overruled += standing.put_back
        if unwanted:
            removed[True] += standing.deleted
        elif decision.action == Action.ACCEPTED or decision.way != Way.RESTORED:
            overruled += standing.deleted
    for ids in batches(withdrawn):
        Tagging.objects.filter(pk__in=ids).update(withdrawn_at=timezone.now())
    for ids in batches(overruled):
        Tagging.objects.filter(pk__in=ids).update(overruled=False)
    for value, taggings in removed.items():
        for ids in batches(taggings):
            Tagging.objects.filter(pk__in=ids).update(removed=value)
    insert_objects(
        Tagging(
            blog=one.blog,
            post_id=one.post_id,
            tag_id=one.tag_id,
            name=one.name,
            source=Source.ACCEPTED,
            user=one.user,
            bulk=bool(one.batch and one.batch.kind == Batch.Kind.BULK),
        )
        for one in decisions
        if one.action == Action.ACCEPTED
    )
