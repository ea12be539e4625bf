from django.conf import settings
from django.db import models
from django.utils import timezone

from tagger_site import disk
from tagger_site.database import on_postgresql


class Job(models.Model):
    """The record of one piece of background work. Messages on a broker only point to it."""

    class Task(models.TextChoices):
        # In the order in which a worker takes them: someone is watching an import.
        IMPORT = "corpus.import", "Import"
        WRITE = "corpus.write", "Write back"
        ERASE = "people.erase", "Erase an account"
        RESCORE = "suggestions.bulk", "Generate tags for someone who waits"
        FIT = "suggestions.fit", "Fit"
        GENERATE = "suggestions.generate", "Generate tags"
        EVALUATE = "suggestions.study", "Run the experiments"
        REFRESH = "web.refresh", "Check for new posts"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    task = models.CharField(max_length=40, choices=Task)
    arguments = models.JSONField(default=dict, blank=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0)
    message = models.TextField(blank=True, help_text="The present stage, or the cause of failure.")
    result = models.JSONField(null=True, blank=True)
    cancelled = models.BooleanField(db_default=False, help_text="The operator told it to stop.")
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    run_after = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    heartbeat = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["state", "task", "run_after"])]

    def __str__(self) -> str:
        return f"{self.get_task_display()} {self.pk}"

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)

    @property
    def stage(self) -> str:
        """What it is doing, for someone who waits."""
        return self.message or _BEGINNINGS.get(self.task, self.get_task_display())

    @property
    def obstacle(self) -> str:
        """What holds it up, and keeps its worker from saying so in this row."""
        return "" if on_postgresql() or disk.has_room(settings.DATA_DIR) else disk.FULL


_BEGINNINGS: dict[str, str] = {
    Job.Task.IMPORT: "Importing posts",
    Job.Task.WRITE: "Opening your blog",
    Job.Task.RESCORE: "Suggesting tags for each post",
    Job.Task.FIT: "Learning from the posts",
    Job.Task.GENERATE: "Suggesting tags for each post",
    Job.Task.EVALUATE: "Running the experiments",
    Job.Task.REFRESH: "Checking for new posts",
}


class Worker(models.Model):
    """A process that serves a queue, and when it last said so."""

    name = models.TextField(primary_key=True)
    queue = models.CharField(max_length=20)
    seen_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
