from pathlib import Path

from django.conf import settings
from django.db import models

from corpus.models import Blog, Post, Tag


def models_folder() -> Path:
    return settings.DATA_DIR / "models"


class ModelVersion(models.Model):
    """One fit. Its row outlives its files, so that decisions can still name it."""

    class State(models.TextChoices):
        CURRENT = "current"
        RETIRED = "retired"
        UNREADABLE = "unreadable"

    blog = models.ForeignKey(
        Blog,
        models.CASCADE,
        null=True,
        blank=True,
        help_text="Empty for the shared model. A mostly private blog also has one of its own.",
    )
    state = models.CharField(max_length=10, choices=State, default=State.CURRENT, db_index=True)
    folder_name = models.CharField(max_length=32, unique=True)
    fingerprint = models.CharField(max_length=32, help_text="Of the data and the settings.")
    posts = models.PositiveIntegerField()
    tags = models.PositiveIntegerField()
    seconds = models.FloatField("seconds to fit")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Model {self.pk}"

    @property
    def folder(self) -> Path:
        return models_folder() / self.folder_name


class Showing(models.Model):
    """The suggestions that a review page showed, for a post or for a whole blog."""

    blog = models.ForeignKey(Blog, models.CASCADE)
    post = models.ForeignKey(Post, models.CASCADE, null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    # The most specific model that served: the blog's own if it has one.
    model_version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, blank=True)
    offers = models.JSONField(help_text="For each method, [name, score] in the order shown.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Showing {self.pk}"


class Decision(models.Model):
    """Append-only. The last decision on a tag is the one in force."""

    class Action(models.TextChoices):
        ACCEPTED = "accepted"
        REJECTED = "rejected"
        UNDONE = "undone"

    blog = models.ForeignKey(Blog, models.CASCADE)
    post = models.ForeignKey(Post, models.CASCADE, null=True, blank=True)
    tag = models.ForeignKey(Tag, models.PROTECT)
    name = models.TextField("spelling")
    action = models.CharField(max_length=10, choices=Action)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    showing = models.ForeignKey(Showing, models.SET_NULL, null=True, blank=True)
    ranks = models.JSONField(default=dict, help_text="The tag's rank in each method's list.")
    column = models.CharField(max_length=20, blank=True, help_text="The list that was clicked.")
    position = models.PositiveSmallIntegerField(null=True, help_text="Its place in that list.")
    model_version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} {self.action}"


class Preview(models.Model):
    """A post's stored suggestions. They order and annotate lists; review always scores afresh."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True)
    tags = models.JSONField(help_text="[name, whether it was borrowed from another blog]")
    promise = models.FloatField(help_text="How much there is to gain by reviewing the post.")

    def __str__(self) -> str:
        return f"Preview of post {self.pk}"


class PreviewRun(models.Model):
    """The state of a blog for which its previews were last made."""

    blog = models.OneToOneField(Blog, models.CASCADE, primary_key=True)
    revision = models.BigIntegerField()
    model_size = models.PositiveIntegerField(help_text="Posts in the shared model at the time.")

    def __str__(self) -> str:
        return f"Previews of blog {self.pk}"
