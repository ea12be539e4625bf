"""What bloggers were shown, and what they decided."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from corpus.models import Blog, Post, Rename, Tag
from corpus.names import tag_key
from suggestions.models.fits import ModelVersion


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
    finished_at = models.DateTimeField(
        null=True, blank=True, help_text="When the blogger moved on without skipping the post."
    )

    def __str__(self) -> str:
        return f"Showing {self.pk}"

    @property
    def lists(self) -> dict[str, list[str]]:
        """The names in each list that the page had."""
        if self.study_id:
            return {self.POOL: self.pool}
        return {method: [name for name, _ in offers] for method, offers in self.offers.items()}

    def position(self, column: str, name: str) -> int | None:
        return _place(name, self.lists.get(column, ()))

    def ranks(self, name: str) -> dict[str, int]:
        """In each method's own list, which a blind page does not show."""
        return {
            method: rank
            for method, offers in self.offers.items()
            if (rank := _place(name, (offered for offered, _ in offers)))
        }


def _place(name: str, names: Iterable[str]) -> int | None:
    key = tag_key(name)
    return next((at for at, other in enumerate(names, start=1) if tag_key(other) == key), None)


class BatchManager(models.Manager["Batch"]):
    def in_force(self, blog: Blog, kind: str) -> models.QuerySet["Batch"]:
        """Newest first."""
        return self.filter(blog=blog.pk, kind=kind, undone_at=None).order_by("-pk")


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

    objects = BatchManager()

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
    created_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return str(self.token)
