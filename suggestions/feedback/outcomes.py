"""Keeping the dashboard's table in step with the log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils import timezone

from corpus.aliases import Aliases, aliases_of
from corpus.models import Blog
from suggestions.feedback import marks
from suggestions.feedback.evidence import Judgement, Trail, trails
from suggestions.feedback.models import Outcome
from suggestions.models import Decision, Showing
from tagger_site.database import batches

_LETTERS: dict[str, str] = {
    Decision.Action.ACCEPTED: marks.ACCEPTED,
    Decision.Action.REJECTED: marks.REJECTED,
}


def renew(blog: Blog, posts: Iterable[int | None], aliases: Aliases) -> None:
    """Call in the transaction that changed these posts' showings or decisions."""
    if blog.demo:  # Trying the buttons on somebody else's posts is no judgement.
        return
    for batch in batches(list(set(posts))):
        found = trails(blog, batch, aliases, only_shown=True).values()
        Outcome.objects.filter(pk__in=[pk for trail in found for pk in trail.showings]).delete()
        Outcome.objects.bulk_create(one for trail in found for one in _outcomes(trail))


def set_finished(blog: Blog, post: int, *, finished: bool) -> None:
    """Only the review page may say so. A post that is left again keeps its first time, and
    one that is no longer blind keeps its blind review as it was."""
    aliases = aliases_of(blog)
    changing = Showing.objects.filter(post=post, finished_at__isnull=finished)
    if not finished and not trails(blog, [post], aliases)[post].is_blind:
        changing = changing.filter(study=None)
    changing.update(finished_at=timezone.now() if finished else None)
    renew(blog, [post], aliases)


def _outcomes(trail: Trail) -> Iterator[Outcome]:
    by_showing: dict[Showing, list[Judgement]] = defaultdict(list)
    for one in trail.judgements():
        by_showing[one.showing].append(one)
    for showing, judgements in by_showing.items():
        decisions = [one.decision for one in judgements if one.decision]
        yield Outcome(
            showing=showing,
            blog_id=showing.blog_id,
            post_key=showing.post_id,
            user_id=showing.user_id,
            study_id=showing.study_id,
            model_version_id=showing.model_version_id,
            day=showing.created_at.toordinal(),
            # A whole blog's page has no step for moving on, so any decision stands for one.
            finished=trail.is_finished(showing) if showing.post_id else bool(decisions),
            one_key=any(one.way == Decision.Way.CONFIDENT for one in decisions),
            marks=marks.pack(
                (method, rank, _LETTERS[one.decision.action] if one.decision else marks.LEFT)
                for one in judgements
                for method, rank in one.ranks.items()
            ),
        )
