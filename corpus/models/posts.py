"""Posts with their texts and files, and which of them are live or public."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from corpus.models.blogs import Blog, teaches


class PostQuerySet(models.QuerySet["Post"]):
    def live(self) -> "PostQuerySet":
        return self.filter(is_live())

    def staged(self) -> "PostQuerySet":
        return self.filter(pk__gt=F("blog__staged_after"))

    def public(self) -> "PostQuerySet":
        return self.filter(is_public(), teaches("blog__"))


class Post(models.Model):
    class State(models.TextChoices):
        LIVE = "live", "Live"
        HIDDEN = "hidden", "Gone from its source"

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="posts", db_index=False)
    uid = models.TextField("id", help_text="What commands call it.")
    format = models.CharField(max_length=20)
    title = models.TextField(blank=True)
    url = models.TextField("address", blank=True)
    path = models.TextField(blank=True)
    date = models.DateTimeField(null=True, blank=True)
    categories = models.JSONField(default=list, blank=True)
    draft = models.BooleanField(default=False)
    restricted = models.BooleanField(default=False, help_text="Behind a password or a paywall.")
    state = models.CharField(max_length=10, choices=State, default=State.LIVE)
    digest = models.BigIntegerField(editable=False)  # Of the title and text.
    excerpt = models.BooleanField(default=False, help_text="Only its summary or opening is known.")
    from_partial_source = models.BooleanField(default=False, editable=False)
    # The date of the last whole export that changed it, so that an earlier one cannot.
    as_of = models.DateTimeField(null=True, editable=False)
    original_digest = models.BigIntegerField(null=True, editable=False)
    # In bytes, so that the quota is checked without reading texts and files.
    text_size = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    original_size = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # What a first tags key in that file would replace, so that write-back can keep it.
    inherited_tags = models.JSONField(default=list, null=True, editable=False)
    # `keys.indexed` of the address and the title, for look-ups across blogs.
    address_key = models.BigIntegerField(null=True, editable=False, db_index=True)
    title_key = models.BigIntegerField(null=True, editable=False, db_index=True)

    objects = PostQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blog", "uid"], name="one_post_per_id")]

    def __str__(self) -> str:
        return self.title or "Untitled"

    def get_absolute_url(self) -> str:
        return reverse("review_post", args=[self.pk])

    @property
    def text(self) -> str:
        return self.bodies.get(digest=F("post__digest")).text

    @property
    def original(self) -> bytes | None:
        """The file that a static site's post was last read from."""
        found = self.originals.filter(digest=F("post__original_digest")).first()
        return bytes(found.content) if found else None


class Body(models.Model):
    """A post's text. Its present body has the post's digest; an import stages others beside it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="bodies", db_index=False)
    digest = models.BigIntegerField()
    text = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "bodies"
        constraints = [models.UniqueConstraint(fields=["post", "digest"], name="one_body_each")]

    def __str__(self) -> str:
        return self.text[:80]


class Original(models.Model):
    """A post's file, byte for byte, for write-back. It is staged as a body is."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="originals", db_index=False)
    digest = models.BigIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "digest"], name="one_original_each")]

    def __str__(self) -> str:
        return f"File of post {self.post_id}"


def is_live(prefix: str = "") -> Q:
    """For a post, or with a prefix for a row that names both a post and its blog."""
    shown = Q(blog__staged_after=None) | Q(**{f"{prefix}pk__lte": F("blog__staged_after")})
    return Q(**{f"{prefix}state": Post.State.LIVE}) & shown


def is_public(prefix: str = "") -> Q:
    """The one rule for which posts of a public blog may teach other blogs."""
    return is_live(prefix) & Q(**{f"{prefix}draft": False, f"{prefix}restricted": False})
