"""Recording what a blogger decided, and reading back what is in force."""

from collections import defaultdict
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet

from corpus.models import Blog, Post, Tag, Tagging
from corpus.names import MAX_TAG_LENGTH, clean_name, tag_key
from corpus.services import blog_spelling, set_accepted
from suggestions.models import Decision, Showing
from tagger_site.errors import UserError

Action = Decision.Action


@dataclass(frozen=True)
class Subject:
    """What is being tagged: a post, or with `post` None the blog as a whole."""

    blog: Blog
    post: Post | None = None

    def taggings(self) -> QuerySet[Tagging]:
        current = Tagging.objects.current().order_by("position", "pk")
        return (
            current.filter(post=self.post)
            if self.post
            else current.filter(blog=self.blog, post=None)
        )

    def decisions(self) -> QuerySet[Decision]:
        return Decision.objects.filter(blog=self.blog, post=self.post)


def in_force(decisions: QuerySet[Decision]) -> QuerySet[Decision]:
    """The last decision on each pair of post and tag, unless it was an undo."""
    last = decisions.order_by().values("post", "tag").annotate(last=Max("pk")).values("last")
    return Decision.objects.filter(pk__in=last).exclude(action=Action.UNDONE).order_by("pk")


@dataclass(frozen=True)
class Rejections:
    by_post: dict[int | None, list[str]]  # Under None, those for the blog as a whole.
    recent: list[tuple[int, str]]  # (post, name), where the tag has not been accepted since.


def rejections(blog: Blog) -> Rejections:
    found, accepted_later = Rejections(defaultdict(list), []), set()
    decisions = in_force(Decision.objects.filter(blog=blog)).reverse()
    for post, tag, name, action in decisions.values_list("post", "tag", "name", "action"):
        if action == Action.ACCEPTED:
            accepted_later.add(tag)
            continue
        found.by_post[post].append(name)
        if post and tag not in accepted_later:
            found.recent.append((post, name))
    return found


def verdicts(subject: Subject) -> dict[str, tuple[str, str]]:
    """(name, action) by tag key. An accept that came in by import has only its tagging."""
    rejected = in_force(subject.decisions()).filter(action=Action.REJECTED)
    accepted = subject.taggings().filter(source=Tagging.Source.ACCEPTED)
    return {
        key: (name, action)
        for rows, action in ((accepted, Action.ACCEPTED), (rejected, Action.REJECTED))
        for key, name in rows.values_list("tag__key", "name")
    }


@transaction.atomic
def decide(
    subject: Subject,
    name: str,
    action: Decision.Action,
    user: User,
    showing: Showing | None = None,
    column: str = "",
) -> None:
    """Record a decision. Repeating the one in force records nothing."""
    name, key = clean_name(name), tag_key(name)
    if not key:
        raise UserError("Type a tag first.")
    if len(name) > MAX_TAG_LENGTH:
        raise UserError(f"A tag may have at most {MAX_TAG_LENGTH} characters.")
    Blog.objects.select_for_update().get(pk=subject.blog.pk)  # Two tabs take turns.
    before = verdicts(subject).get(key)
    if action == (before[1] if before else Action.UNDONE):
        return
    authors = subject.taggings().filter(source=Tagging.Source.AUTHOR, tag__key=key)
    if action == Action.ACCEPTED and (existing := authors.first()):
        raise UserError(f"The post already has “{existing.name}”.")

    name = before[0] if before else blog_spelling(subject.blog, name)
    tag, _ = Tag.objects.get_or_create(key=key)
    ranks = _ranks(showing, key) if showing else {}
    Decision.objects.create(
        blog=subject.blog,
        post=subject.post,
        tag=tag,
        name=name,
        action=action,
        user=user,
        showing=showing,
        ranks=ranks,
        column=column if column in ranks else "",
        position=ranks.get(column),
        model_version_id=showing.model_version_id if showing else None,
    )
    set_accepted(subject.blog, subject.post, tag, name, user, accepted=action == Action.ACCEPTED)


def _ranks(showing: Showing, key: str) -> dict[str, int]:
    return {
        method: rank
        for method, offers in showing.offers.items()
        for rank, (name, _) in enumerate(offers, start=1)
        if tag_key(name) == key
    }
