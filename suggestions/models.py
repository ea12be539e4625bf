from pathlib import Path

from django.conf import settings
from django.db import models

from corpus.models import Blog, Post, Rename, Tag
from corpus.names import tag_key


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

    @property
    def folder(self) -> Path:
        return models_folder() / self.folder_name


class Showing(models.Model):
    """The suggestions that a review page showed, for a post or for a whole blog."""

    POOL = "pool"  # The one list of a blind page.

    blog = models.ForeignKey(Blog, models.CASCADE)
    post = models.ForeignKey(Post, models.CASCADE, null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    # The most specific model that served: the blog's own if it has one.
    model_version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, blank=True)
    offers = models.JSONField(help_text="For each method, [name, score] in its own order.")
    study = models.ForeignKey("feedback.Study", models.PROTECT, null=True, blank=True)
    pool = models.JSONField(default=list, help_text="In a study, the names in the order shown.")
    uncounted = models.JSONField(
        default=dict, help_text="For each method, the ranks that were not put up for judgement."
    )
    seen = models.JSONField(default=dict, help_text="For each list, the places that were in view.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Showing {self.pk}"

    @property
    def lists(self) -> dict[str, list[str]]:
        """The names in each list that the page had."""
        if self.study_id:
            return {self.POOL: self.pool}
        return {method: [name for name, _ in offers] for method, offers in self.offers.items()}

    def position(self, column: str, name: str) -> int | None:
        keys, key = list(map(tag_key, self.lists.get(column, ()))), tag_key(name)
        return keys.index(key) + 1 if key in keys else None


class Batch(models.Model):
    """Something done to a blog in one step, which one step undoes."""

    class Kind(models.TextChoices):
        BULK = "bulk", "Accepted in bulk"  # Unseen one by one, so no evidence about a method.
        BY_TAG = "by_tag", "Decided by tag"
        RENAME = "rename", "Renamed or merged"
        REMOVE = "remove", "Removed from every post"
        NEVER = "never", "Never suggested"
        APART = "apart", "Kept apart"  # A proposed merge was declined.

    blog = models.ForeignKey(Blog, models.CASCADE)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    kind = models.CharField(max_length=10, choices=Kind)
    names = models.JSONField(default=list, help_text="The tags concerned; in a rename, the old.")
    rename = models.OneToOneField(Rename, models.CASCADE, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"


class Decision(models.Model):
    """Append-only. The last decision on a tag is the one in force."""

    class Action(models.TextChoices):
        ACCEPTED = "accepted"
        REJECTED = "rejected"
        REMOVED = "removed"  # Of a tag that the post had.
        UNDONE = "undone"

    class Way(models.TextChoices):
        CONFIDENT = "confident"  # With the other confident ones, by one key.
        RESTORED = "restored"  # By undoing the decision before it.

    blog = models.ForeignKey(Blog, models.CASCADE)
    post = models.ForeignKey(Post, models.CASCADE, null=True, blank=True)
    tag = models.ForeignKey(Tag, models.PROTECT)
    name = models.TextField("spelling")
    action = models.CharField(max_length=10, choices=Action)
    before = models.CharField(max_length=10, choices=Action, default=Action.UNDONE)
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    showing = models.ForeignKey(Showing, models.SET_NULL, null=True, blank=True)
    ranks = models.JSONField(default=dict, help_text="The tag's rank in each method's list.")
    column = models.CharField(max_length=20, blank=True, help_text="The list that was clicked.")
    position = models.PositiveSmallIntegerField(null=True, help_text="Its place in that list.")
    way = models.CharField(max_length=10, choices=Way, blank=True, db_default="")
    model_version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} {self.action}"


class Receipt(models.Model):
    """A browser's name for a request that was carried out. If it is sent again, it is not."""

    token = models.UUIDField(primary_key=True)
    blog = models.ForeignKey(Blog, models.CASCADE)

    def __str__(self) -> str:
        return str(self.token)


class Visit(models.Model):
    """How the blogger last left a post in the queue."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True)
    skipped = models.BooleanField(help_text="Put off until later, and not done with.")
    left_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Visit to post {self.pk}"


class Place(models.Model):
    """Where one person's review of a blog resumes."""

    blog = models.ForeignKey(Blog, models.CASCADE, db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    post = models.ForeignKey(Post, models.CASCADE)
    query_string = models.TextField(blank=True, help_text="The queue's filter and search.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blog", "user"], name="one_place_each")]

    def __str__(self) -> str:
        return f"Place in blog {self.blog_id}"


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
    language = models.CharField(max_length=20, default="english")
    offers = models.JSONField(default=list, help_text="What may be accepted in bulk, as `Offer`s.")
    leads = models.JSONField(default=list, help_text="[name, borrowed, posts that look like it]")

    def __str__(self) -> str:
        return f"Previews of blog {self.pk}"


class BulkPlan(models.Model):
    """What a preview of a bulk accept showed. Nothing else is applied."""

    blog = models.ForeignKey(Blog, models.CASCADE)
    language = models.CharField(max_length=20)
    terms = models.JSONField(help_text="The confidence and the options that were chosen.")
    offers = models.JSONField()
    applied = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Bulk plan {self.pk}"
