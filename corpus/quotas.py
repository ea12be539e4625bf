"""How much one account may store. A blog counts for its owner, whoever adds to it."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Count, Sum

from corpus.models import Post, Quota
from tagger_site.errors import UserError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Amount:
    posts: int = 0
    size: int = 0  # In bytes.

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.posts + other.posts, self.size + other.size)

    @property
    def megabytes(self) -> str:
        """Rounded up, so that what does not fit never looks as if it did."""
        return f"{-(-10 * self.size // MEGABYTE) / 10:,.1f}".removesuffix(".0")


def limit_of(user: User) -> Amount | None:
    if user.is_superuser:
        return None
    own = Quota.objects.filter(user=user).first() or Quota()
    posts = settings.QUOTA_POSTS if own.posts is None else own.posts
    megabytes = settings.QUOTA_MEGABYTES if own.megabytes is None else own.megabytes
    return Amount(posts, megabytes * MEGABYTE)


def stored(**which: object) -> Amount:
    """Of the posts that the filter chooses, hidden ones included."""
    size = Sum("text_size", default=0) + Sum("original_size", default=0)
    return Amount(**Post.objects.filter(**which).aggregate(posts=Count("pk"), size=size))


def require_room(owner: User, growth: Amount) -> None:
    """Call while holding the owner's turn to import. What does not grow is never refused."""
    if (growth.posts <= 0 and growth.size <= 0) or not (limit := limit_of(owner)):
        return
    used = stored(blog__owner=owner)
    if growth.posts > max(0, limit.posts - used.posts):
        added = f"{growth.posts:,} post{'' if growth.posts == 1 else 's'}"
        has, may = f"{used.posts:,}", f"{limit.posts:,}"
    elif growth.size > max(0, limit.size - used.size):
        added, has, may = (f"{one.megabytes} MB" for one in (growth, used, limit))
    else:
        return
    raise UserError(
        f"This would add {added} to the account of {owner}, which holds {has} and has a quota of "
        f"{may}. Nothing was stored. Remove a blog or a neighbour, or ask the site's operator for "
        "more room."
    )
