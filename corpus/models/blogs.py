"""Blogs, who may review them, and which of them teach others."""

import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse


def new_revision() -> int:
    # Random, not counted, so that no cache can mistake a restored database for the one it knew.
    return secrets.randbits(53)


class BlogQuerySet(models.QuerySet["Blog"]):
    def live(self) -> "BlogQuerySet":
        return self.filter(staged=False)

    def reviewed(self) -> "BlogQuerySet":
        return self.live().filter(reference=False)

    def reviewed_by(self, user: User) -> "BlogQuerySet":
        """The user's own, and those of which they are a member."""
        # One list of keys, since with an OR the database would read every blog.
        own = Blog.objects.filter(owner=user).values("pk")
        joined = Membership.objects.filter(user=user).values("blog")
        return self.reviewed().filter(pk__in=own.union(joined))

    def public(self) -> "BlogQuerySet":
        return self.filter(teaches())


class Blog(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blogs")
    name = models.CharField(max_length=255, unique=True, help_text="What commands call it.")
    title = models.CharField(max_length=255, help_text="What pages call it.")
    url = models.TextField("address", blank=True)
    site = models.TextField(blank=True, editable=False, db_index=True)  # `keys.site_key` of `url`.
    private = models.BooleanField(default=False, help_text="A private blog teaches no other blog.")
    listed = models.BooleanField(db_default=False, help_text="Its owner lets others find it.")
    excluded = models.BooleanField(
        db_default=False, help_text="The operator keeps it out of the models and of discovery."
    )
    demo = models.BooleanField(default=False, help_text="Teaches only its owner's other demos.")
    reference = models.BooleanField(
        default=False, help_text="A neighbour's blog, which teaches the models and needs no review."
    )
    folder = models.TextField(blank=True, editable=False)  # A static site's, on this machine.
    generator = models.CharField(max_length=20, blank=True, editable=False)
    staged = models.BooleanField(default=False, editable=False)  # Its first import is under way.
    # Set while an import writes. Posts with a higher key are invisible, so that one small update
    # can show any number of them.
    staged_after = models.BigIntegerField(null=True, editable=False)
    # `changes.touch` renews these: the first on any change, the second when posts change.
    revision = models.BigIntegerField(default=new_revision, editable=False)
    text_revision = models.BigIntegerField(default=new_revision, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BlogQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("blog", args=[self.pk])


class Membership(models.Model):
    """Someone who reviews a blog beside its owner."""

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    offered = models.BooleanField(default=False, help_text="The owner has offered them the blog.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blog", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"Member of blog {self.blog_id}"


class Quota(models.Model):
    """What one account may store, in place of the site's figures."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    posts = models.PositiveIntegerField(null=True, blank=True, help_text="Empty for the site's.")
    megabytes = models.PositiveIntegerField(
        null=True, blank=True, help_text="Empty for the site's."
    )

    def __str__(self) -> str:
        return f"Quota of account {self.pk}"


def teaches(prefix: str = "") -> Q:
    """Which blogs teach others. A site teaches once, however many people have it as a neighbour."""
    same_site = Blog.objects.live().filter(site=OuterRef(f"{prefix}site"), demo=False)
    preferred = same_site.exclude(site="").filter(
        Q(reference=False, private=False)
        | Q(reference=False, owner=OuterRef(f"{prefix}owner"))
        | Q(private=False, pk__lt=OuterRef(f"{prefix}pk"))
    )
    sole = Q(**{f"{prefix}reference": False}) | Q(~Exists(preferred))
    return Q(**{f"{prefix}{flag}": False for flag in ("private", "excluded", "staged")}) & sole
