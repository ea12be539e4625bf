"""The tags that a blog is never to be offered. `engine.bans` tells which names they cover."""

from corpus.aliases import Aliases
from corpus.models import Blog
from corpus.moderation import banned_keys
from suggestions.models import Batch


def own_bans(blog: Blog, aliases: Aliases) -> dict[str, int]:
    """By each tag's present key, that of the batch in which the blog banned it."""
    rows = Batch.objects.in_force(blog, Batch.Kind.NEVER).values_list("pk", "names")
    return {aliases.of_name(name)[0]: batch for batch, names in rows for name in names}


def never_suggested(blog: Blog, aliases: Aliases) -> list[str]:
    """By the blog's wish or the operator's."""
    return [*own_bans(blog, aliases), *banned_keys()]
