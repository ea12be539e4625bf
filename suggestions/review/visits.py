"""How far a blogger has come in the queue. Call these in a transaction that has locked the blog."""

from collections.abc import Collection

from django.contrib.auth.models import User

from corpus.models import Post
from suggestions.models import Place, Visit


def arrive(post: Post, user: User, query_string: str) -> None:
    """The user's review resumes here."""
    Place.objects.bulk_create(
        [Place(blog_id=post.blog_id, user=user, post=post, query_string=query_string)],
        update_conflicts=True,
        unique_fields=["blog", "user"],
        update_fields=["post", "query_string"],
    )


def leave(posts: Collection[int], user: User, *, skipped: bool) -> None:
    Visit.objects.bulk_create(
        [Visit(post_id=post, skipped=skipped) for post in set(posts)],
        update_conflicts=True,
        unique_fields=["post"],
        update_fields=["skipped", "left_at"],
    )
    Place.objects.filter(post__in=posts, user=user).delete()


def reopen(post: Post) -> None:
    Visit.objects.filter(post=post).delete()
