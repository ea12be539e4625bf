"""The fitted models: their settings, shards and versions."""

from pathlib import Path

from django.conf import settings
from django.db import models

from corpus.models import Blog


def models_folder() -> Path:
    return settings.DATA_DIR / "models"


class Parameters(models.Model):
    """An operator's settings for one part. Append-only: the last row for a part is in force."""

    part = models.CharField(max_length=40)
    values = models.JSONField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "parameters"

    def __str__(self) -> str:
        return self.part


class Shard(models.Model):
    """Similar blogs that share a model. A small corpus is one shard."""

    profile = models.JSONField(default=list, help_text="[term, weight] typical of its blogs.")

    def __str__(self) -> str:
        return f"Shard {self.pk}"


class Placement(models.Model):
    blog = models.OneToOneField(Blog, models.CASCADE, primary_key=True)
    shard = models.ForeignKey(Shard, models.CASCADE)

    def __str__(self) -> str:
        return f"Blog {self.blog_id} in shard {self.shard_id}"


class ModelVersion(models.Model):
    """One fit. Its row outlives its files, so that decisions can still name it."""

    class State(models.TextChoices):
        CURRENT = "current"
        KEPT = "kept"  # Replaced, but it can be rolled back to.
        RETIRED = "retired"
        UNREADABLE = "unreadable"

    blog = models.ForeignKey(
        Blog,
        models.CASCADE,
        null=True,
        blank=True,
        help_text="Empty for the shared model. A mostly private blog also has one of its own.",
    )
    shard = models.ForeignKey(Shard, models.SET_NULL, null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.CURRENT, db_index=True)
    held = models.BooleanField(default=False, help_text="Rolled back to, so no refit replaces it.")
    parameters = models.JSONField(default=dict, help_text="Those in force when it was fitted.")
    folder_name = models.CharField(max_length=32, unique=True)
    fingerprint = models.CharField(max_length=32, help_text="Of the data and the settings.")
    posts = models.PositiveIntegerField()
    tags = models.PositiveIntegerField()
    seconds = models.FloatField("seconds to fit")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Model {self.pk}"
