"""Accepting every suggestion above a confidence: the counts, the preview and the one step."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from django.contrib.auth.models import User
from django.db import transaction

from corpus.changes import lock_blogs
from corpus.models import Blog
from corpus.names import tag_key
from suggestions.deciding.batches import Kind, decide_together
from suggestions.deciding.decisions import Action, Choice
from suggestions.many.previews import LEAST_CONFIDENCE, Offer
from suggestions.many.screening import Screen
from suggestions.models import Batch, BulkPlan, PreviewRun, Visit

CONFIDENCES = range(90, LEAST_CONFIDENCE - 1, -10)
MOST_AT_ONCE = 10_000  # They are written in one transaction, which other writers wait for.
_PLANS_KEPT = 10


@dataclass(frozen=True)
class Terms:
    confidence: int = 70
    own_only: bool = True
    untagged_only: bool = False

    def admit(self, offer: Offer) -> bool:
        wanted = (offer.own or not self.own_only) and (offer.untagged or not self.untagged_only)
        return wanted and offer.confidence >= self.confidence


@dataclass(frozen=True)
class Group:
    """One tag of a plan. It and its offers are known by their places in the plan."""

    number: int
    name: str
    own: bool
    offers: list[tuple[int, Offer]]  # The least sure first, since they most need a look.


def fresh_run(blog: Blog) -> PreviewRun | None:
    return PreviewRun.objects.filter(blog=blog, revision=blog.revision).defer("leads").first()


def on_offer(blog: Blog, run: PreviewRun) -> list[Offer]:
    """Posts that the blogger has finished reviewing are left as they chose to have them."""
    offers = [Offer(*row) for row in run.offers]
    names = Screen(blog, run.language).names((one.name, one.borrowed) for one in offers)
    done = set(Visit.objects.filter(post__blog=blog, skipped=False).values_list("pk", flat=True))
    unchanged = {old for old, name in names.items() if tag_key(old) == tag_key(name)}
    return [one for one in offers if one.name in unchanged and one.post not in done]


def tally(offers: Sequence[Offer]) -> dict[str, int]:
    return {"tags": len(offers), "posts": len({one.post for one in offers})}


@transaction.atomic
def make_plan(blog: Blog, run: PreviewRun, terms: Terms) -> BulkPlan:
    offers = sorted(filter(terms.admit, on_offer(blog, run)), key=lambda one: -one.confidence)
    older = BulkPlan.objects.filter(blog=blog).order_by("-pk")[_PLANS_KEPT - 1 :]
    BulkPlan.objects.filter(pk__in=older.values("pk")).delete()
    return BulkPlan.objects.create(
        blog=blog, language=run.language, terms=asdict(terms), offers=offers[:MOST_AT_ONCE]
    )


def groups(plan: BulkPlan) -> list[Group]:
    """The plan by tag, the largest first, less what has since been decided, merged or banned."""
    offers, screen = [Offer(*row) for row in plan.offers], Screen(plan.blog, plan.language)
    names = screen.names((one.name, one.borrowed) for one in offers)
    by_tag: dict[tuple[bool, str], list[tuple[int, Offer]]] = defaultdict(list)
    for number, offer in enumerate(offers):
        # New twins go by the surest one's name, or Tidy would at once have them to merge.
        key = tag_key(offer.name) if offer.own else screen.twin_key(offer.name)
        by_tag[offer.own, key].append((number, offer))
    found = []
    for rows in by_tag.values():
        number, first = rows[0]
        if tag_key(names.get(first.name, "")) == tag_key(first.name):
            still = [(at, one) for at, one in reversed(rows) if screen.is_open(one.post, one.name)]
            if still and (screen.is_used(first.name) or not first.own):
                found.append(Group(number, names[first.name], first.own, still))
    return sorted(found, key=lambda group: -len(group.offers))


@transaction.atomic
def apply(
    plan: BulkPlan, kept: Collection[int], left_out: Collection[int], user: User
) -> Batch | None:
    """Accept the `kept` groups, less the offers `left_out`. A plan serves once."""
    lock_blogs([plan.blog_id])
    if not BulkPlan.objects.filter(pk=plan.pk, applied=False).update(applied=True):
        return None
    choices = [
        Choice(offer.post, group.name, Action.ACCEPTED)
        for group in groups(plan)
        if group.number in kept
        for number, offer in group.offers
        if number not in left_out
    ]
    return decide_together(plan.blog, Kind.BULK, choices, user)
