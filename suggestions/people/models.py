from datetime import datetime, timedelta

from django.conf import settings
from django.db import models

from corpus.models import Blog

VALID_FOR = timedelta(days=7)


class BlogInvitation(models.Model):
    """A link with which one person can join a blog. The link's secret itself is never stored."""

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="invitations")
    # The link ends when they stop being the owner.
    inviter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Invitation to blog {self.blog_id}"

    @property
    def expires_at(self) -> datetime:
        return self.created_at + VALID_FOR
