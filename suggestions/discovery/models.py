"""The index that discovery's pages read. All of it is derived from the corpus by `indexing`.

Rows outlive the blog or post that they name, so that indexing can tell which totals to correct.
"""

from django.db import models

from corpus.models import Blog, Post

LAST = -1000.0  # The rank of posts that come after everyone's first few.


class Pending(models.Model):
    """A blog that changed after it was indexed. No page is served while there is one."""

    blog_id = models.BigIntegerField(db_index=True)
    thorough = models.BooleanField(help_text="More changed than a decision or a new tagging.")

    def __str__(self) -> str:
        return f"Change to blog {self.blog_id}"


class Profile(models.Model):
    """A listed blog, and the state in which it was indexed."""

    blog = models.OneToOneField(
        Blog, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+"
    )
    voice = models.BigIntegerField()
    posts = models.PositiveIntegerField()
    latest = models.DateTimeField(null=True, db_index=True)
    total_fit = models.FloatField()
    rules = models.BigIntegerField(help_text="A digest of its renames and unwanted tags.")
    last_tagging = models.BigIntegerField()
    last_decision = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Profile of blog {self.blog_id}"


class Topic(models.Model):
    """A tag as readers see it, after renames and merges."""

    key = models.TextField(unique=True)
    name = models.TextField()
    people = models.PositiveIntegerField(default=0)
    blogs = models.PositiveIntegerField(default=0)
    posts = models.PositiveIntegerField(default=0)
    reach = models.PositiveIntegerField(default=0, help_text="Posts, but few for each person.")

    class Meta:
        ordering = ["-people", "-reach", "id"]
        indexes = [models.Index(fields=["-people", "-reach", "id"], name="topics_by_people")]

    def __str__(self) -> str:
        return self.name


class Handle(models.Model):
    """Part of a topic's name, for search. Bytes sort alike in every database."""

    topic = models.ForeignKey(Topic, models.CASCADE)
    text = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["text"], name="handles_by_text")]

    def __str__(self) -> str:
        return f"Handle of topic {self.topic_id}"


class Tagged(models.Model):
    topic = models.ForeignKey(Topic, models.DO_NOTHING, db_constraint=False, db_index=False)
    blog = models.ForeignKey(
        Blog, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    name = models.TextField("spelling")
    authored = models.BooleanField()
    accepted = models.BooleanField()
    readers = models.JSONField(help_text="Their ids, in order.")
    voice = models.BigIntegerField(help_text="Whose word it is: the owner's, or else a reader's.")
    rank = models.FloatField(db_default=LAST)

    class Meta:
        abstract = True

    @property
    def own(self) -> bool:
        return self.authored or self.accepted


class Entry(Tagged):
    """A topic on a post, or without one on the blog as a whole."""

    post = models.ForeignKey(
        Post, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    time = models.FloatField(help_text="The post's timestamp; 0 if it has no date.")
    focus = models.FloatField()
    fresh = models.BooleanField(db_default=False, help_text="Among its voice's newest.")

    class Meta:
        indexes = [
            models.Index(fields=["topic", "-rank", "-time", "-post"], name="entries_by_rank"),
            models.Index(
                fields=["topic", "-time", "-post"],
                condition=models.Q(fresh=True),
                name="fresh_entries",
            ),
            models.Index(fields=["voice", "topic"], name="entries_by_voice"),
            models.Index(fields=["blog", "topic", "-time", "-post"], name="entries_by_blog"),
            models.Index(fields=["post", "topic"], name="entries_by_post"),
        ]

    def __str__(self) -> str:
        return self.name


class Use(Tagged):
    """The sum of a blog's entries for a topic."""

    posts = models.PositiveIntegerField()
    fit = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["topic", "-rank", "blog"], name="uses_by_rank"),
            models.Index(fields=["voice", "topic"], name="uses_by_voice"),
            models.Index(fields=["blog", "topic"], name="uses_by_blog"),
        ]

    def __str__(self) -> str:
        return self.name
