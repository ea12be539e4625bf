from pathlib import Path

from django.db import models

from corpus.models import Blog, Post


class Connection(models.Model):
    """A way into a blog's platform. A static site needs none: it has `Blog.folder`."""

    class Platform(models.TextChoices):
        WORDPRESS = "wordpress", "WordPress"
        GHOST = "ghost", "Ghost"

    blog = models.OneToOneField(Blog, models.CASCADE, related_name="connection")
    platform = models.CharField(max_length=20, choices=Platform)
    api = models.TextField()
    site = models.TextField()
    user = models.TextField(blank=True)
    sealed_secret = models.BinaryField()
    unsafe = models.TextField(blank=True, help_text="Why this account must not write.")

    def __str__(self) -> str:
        return self.site


class WriteQuerySet(models.QuerySet["Write"]):
    def in_blog(self) -> "WriteQuerySet":
        """Those of which anything may be in the blog. A deleted post does not count."""
        return self.filter(
            posts__state__in=[PostWrite.State.SENT, PostWrite.State.WRITTEN],
            posts__post__state=Post.State.LIVE,
        )


class Write(models.Model):
    """One round of changes to a blog, from its preview to its undo."""

    class State(models.TextChoices):
        PREVIEWED = "previewed"
        WRITING = "writing"  # If nothing is at work on it, it was interrupted.
        WRITTEN = "written"
        UNDOING = "undoing"
        UNDONE = "undone"

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="writes")
    place = models.TextField(help_text="The folder or site that it was previewed against.")
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEWED)
    revision = models.BigIntegerField(default=0, help_text="The blog's, when it was previewed.")
    changed_at = models.DateTimeField(auto_now=True)

    objects = WriteQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Write {self.pk}"

    def was_for(self, place: str) -> bool:
        """A site's folder may have moved since, or been imported from higher or lower."""
        old, new = Path(self.place), Path(place)
        if old.is_absolute() and new.is_absolute():
            return not old.is_dir() or old.is_relative_to(new) or new.is_relative_to(old)
        return place == self.place


class PostWrite(models.Model):
    class State(models.TextChoices):
        PLANNED = "planned"
        SENT = "sent"  # Whether it arrived is not known yet.
        WRITTEN = "written"
        UNDONE = "undone"

    write = models.ForeignKey(Write, models.CASCADE, related_name="posts", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE)
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    edit = models.JSONField(help_text="What to change in whatever tags the post has by then.")
    before = models.JSONField(default=list)
    after = models.JSONField(default=list)
    form = models.TextField(blank=True, help_text="How the tags were written before.")
    marks = models.JSONField(default=dict, help_text="What its taggings noted before.")
    diff = models.TextField(blank=True)
    old_body = models.TextField(blank=True, help_text="Kept if the platform altered the post.")
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["write", "post"], name="one_write_each")]

    def __str__(self) -> str:
        return f"Write of post {self.post_id}"

    @property
    def added(self) -> list[str]:
        return [name for name in self.after if name not in self.before]

    @property
    def dropped(self) -> list[str]:
        return [name for name in self.before if name not in self.after]

    @property
    def changed_lines(self) -> str:
        hunks = self.diff.partition("\n@@")[2]
        return "\n".join(line for line in hunks.split("\n") if line.startswith(("+", "-")))
