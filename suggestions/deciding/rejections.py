"""What a blog does not want to be offered."""

from collections import defaultdict
from dataclasses import dataclass

from corpus.aliases import Aliases
from corpus.models import Blog
from corpus.moderation import banned_keys
from suggestions.models import Batch, Decision

Action = Decision.Action


@dataclass(frozen=True)
class Rejections:
    by_post: dict[int | None, list[str]]  # Under None, those for the blog as a whole.
    recent: list[tuple[int, str]]  # (post, name), where the tag has not been accepted since.
    never: list[str]  # Not to be suggested for any post, by the blog's wish or the operator's.


def rejections(blog: Blog, aliases: Aliases) -> Rejections:
    """Removed tags count as rejected."""
    bans = Batch.objects.filter(blog=blog.pk, kind=Batch.Kind.NEVER, undone_at=None)
    never = [
        aliases.of_name(name)[1] for names in bans.values_list("names", flat=True) for name in names
    ] + banned_keys()
    found, seen, accepted_later = Rejections(defaultdict(list), [], never), set(), set()
    decisions = Decision.objects.filter(blog=blog.pk).exclude(batch__kind=Batch.Kind.BULK)
    for post, key, name, action in decisions.order_by("-pk").values_list(
        "post", "tag__key", "name", "action"
    ):
        key, name = aliases.resolve(key, name)
        if (post, key) in seen:
            continue
        seen.add((post, key))
        if action == Action.ACCEPTED:
            accepted_later.add(key)
        elif action != Action.UNDONE:
            found.by_post[post].append(name)
            if post and key not in accepted_later:
                found.recent.append((post, name))
    return found
