"""What a post has refused under one name stays refused when that tag is merged with others."""

from collections.abc import Collection

from corpus.aliases import Aliases
from corpus.models import Blog, Tagging
from suggestions.deciding.standings import Standing, standings
from suggestions.models import Decision

Action = Decision.Action
_REFUSALS = (Action.REJECTED, Action.REMOVED)


def keep_refusals(blog: Blog, keys: Collection[str], aliases: Aliases) -> None:
    """Call before the tags with these stored keys become one. A post that has any of them keeps
    the merged tag."""
    refusals = Decision.objects.filter(blog=blog, tag__key__in=keys, action__in=_REFUSALS)
    merging = {aliases.resolve(key, "")[0] for key in keys}
    for tags in standings(blog, list(refusals.values_list("post", flat=True)), aliases).values():
        parts = [one for key, one in tags.items() if key in merging]
        refused = [one for one in parts if one.decision and one.verdict in _REFUSALS]
        if refused and len(parts) > 1 and not any(one.present for one in parts):
            _keep(max(refused, key=_firmness), parts)


def _firmness(refused: Standing) -> tuple[bool, int]:
    return refused.verdict == Action.REJECTED, refused.decision or 0


def _keep(refused: Standing, parts: list[Standing]) -> None:
    # "Write them again" would otherwise bring a deleted name back as the merged tag.
    if deleted := [pk for one in parts for pk in one.deleted]:
        Tagging.objects.filter(pk__in=deleted).update(removed=True)
    # The last decision on any of its names is the one in force, so the refusal is repeated.
    if deleted or refused.decision != max(one.decision or 0 for one in parts):
        again = Decision.objects.filter(pk=refused.decision or 0).get()
        again.pk, again.way = None, Decision.Way.RESTORED
        again.save()
