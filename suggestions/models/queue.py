"""How far a review has come, and the stored suggestions that order it."""

from django.conf import settings
from django.db import models

from corpus.models import Blog, Post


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
