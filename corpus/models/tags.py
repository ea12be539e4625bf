"""Tags, who gave them to what, and each blog's renames."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from corpus.models.blogs import Blog, teaches
from corpus.models.posts import Post, is_live, is_public


class Tag(models.Model):
    """A tag's identity. Spellings belong to taggings, so that each blog keeps its own."""

    key = models.TextField("name", unique=True)
    banned = models.BooleanField(
        db_default=False, db_index=True, help_text="Never suggested, and never shown to readers."
    )
    merged_into = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="merged",
        help_text="What other blogs and readers see instead. That tag is not itself merged.",
    )

    def __str__(self) -> str:
        return self.key


class TaggingQuerySet(models.QuerySet["Tagging"]):
    def current(self) -> "TaggingQuerySet":
        return self.filter(withdrawn_at=None)

    def kept(self) -> "TaggingQuerySet":
        return self.current().filter(removed=False)

    def live(self) -> "TaggingQuerySet":
        return self.kept().filter(Q(post=None) | is_live("post__"))

    def public(self) -> "TaggingQuerySet":
        shared = self.kept().filter(teaches("blog__"), private=False, tag__banned=False)
        return shared.filter(Q(post=None) | is_public("post__"))


class Tagging(models.Model):
    class Source(models.TextChoices):
        AUTHOR = "author"
        ACCEPTED = "accepted"
        READER = "reader"

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="taggings")
    post = models.ForeignKey(
        Post,
        models.CASCADE,
        related_name="taggings",
        null=True,
        blank=True,
        help_text="Empty for a tag on the blog as a whole.",
    )
    tag = models.ForeignKey(Tag, models.CASCADE, related_name="taggings")
    name = models.TextField("spelling")
    source = models.CharField(max_length=10, choices=Source)
    position = models.PositiveIntegerField(default=0)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    private = models.BooleanField(db_default=False, help_text="From a private bookmark.")
    bulk = models.BooleanField(db_default=False, help_text="Accepted in bulk, so it weighs less.")
    removed = models.BooleanField(db_default=False, help_text="The blog's owner has struck it off.")
    # Null while the source is as it was: with an author's tag, without an accepted one.
    written = models.TextField(  # noqa: DJ001
        null=True, blank=True, help_text="Its name in the source; empty if taken out."
    )
    written_at = models.DateTimeField(
        null=True, blank=True, help_text="The date of the source that last changed that name."
    )
    handed = models.TextField(  # noqa: DJ001
        null=True, blank=True, help_text="Its name once a downloaded patch or script is applied."
    )
    overruled = models.BooleanField(
        db_default=False, help_text="Its accept or removal was changed back in the source."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(
        null=True, blank=True, help_text="When it left the source, or its acceptance was undone."
    )

    objects = TaggingQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class Rename(models.Model):
    """A blog's rename or merge. It is laid over the taggings, which stay as their source gave."""

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="renames")
    keys = models.JSONField(help_text="Of the tags that take the name.")
    name = models.TextField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{', '.join(self.keys)} → {self.name}"
