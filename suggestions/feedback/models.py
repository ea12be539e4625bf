from django.conf import settings
from django.db import models
from django.db.models import Q

from corpus.models import Blog
from suggestions.models import ModelVersion, Showing


class StudyQuerySet(models.QuerySet["Study"]):
    def running(self) -> "StudyQuerySet":
        return self.filter(stopped_at=None)

    def covering(self, blog: Blog) -> "Study | None":
        if blog.demo:
            return None
        return self.running().filter(Q(everyone=True) | Q(blogs=blog)).first()


class Study(models.Model):
    """A period in which review pages pool the methods' suggestions and hide their source."""

    depth = models.PositiveSmallIntegerField(help_text="Suggestions from each method.")
    everyone = models.BooleanField(help_text="It covers every blog, not only the chosen ones.")
    blogs = models.ManyToManyField(Blog, blank=True)
    started_at = models.DateTimeField(auto_now_add=True)
    stopped_at = models.DateTimeField(null=True, blank=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return f"Study {self.pk}"


class Outcome(models.Model):
    """What became of one showing's suggestions. Each step of a review derives it afresh from the
    showings and decisions, so that the dashboard reads one narrow table."""

    showing = models.OneToOneField(Showing, models.CASCADE, primary_key=True)
    blog = models.ForeignKey(Blog, models.CASCADE)
    post_key = models.BigIntegerField(null=True, help_text="Empty for a whole blog.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    study = models.ForeignKey(Study, models.PROTECT, null=True)
    model_version = models.ForeignKey(ModelVersion, models.SET_NULL, null=True)
    day = models.PositiveIntegerField(help_text="As `date.toordinal` counts.")
    finished = models.BooleanField(help_text="What was left alone was passed over, not put off.")
    one_key = models.BooleanField(help_text="The confident ones were accepted together.")
    marks = models.TextField(help_text="A letter for each method and rank; see marks.py.")

    def __str__(self) -> str:
        return f"Outcome of showing {self.pk}"
