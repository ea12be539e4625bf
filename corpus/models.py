import secrets

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse


def new_revision() -> int:
    # Random, not counted, so that no cache can mistake a restored database for the one it knew.
    return secrets.randbits(53)


class BlogQuerySet(models.QuerySet["Blog"]):
    def live(self) -> "BlogQuerySet":
        return self.filter(staged=False)

    def reviewed(self) -> "BlogQuerySet":
        return self.live().filter(reference=False)

    def reviewed_by(self, user: User) -> "BlogQuerySet":
        """The user's own, and those of which they are a member."""
        # One list of keys, since with an OR the database would read every blog.
        own = Blog.objects.filter(owner=user).values("pk")
        joined = Membership.objects.filter(user=user).values("blog")
        return self.reviewed().filter(pk__in=own.union(joined))

    def public(self) -> "BlogQuerySet":
        return self.filter(_teaches())


class Blog(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blogs")
    name = models.CharField(max_length=255, unique=True, help_text="What commands call it.")
    title = models.CharField(max_length=255, help_text="What pages call it.")
    url = models.TextField("address", blank=True)
    site = models.TextField(blank=True, editable=False, db_index=True)  # `keys.site_key` of `url`.
    private = models.BooleanField(default=False, help_text="A private blog teaches no other blog.")
    listed = models.BooleanField(db_default=False, help_text="Its owner lets others find it.")
    excluded = models.BooleanField(
        db_default=False, help_text="The operator keeps it out of the models and of discovery."
    )
    demo = models.BooleanField(default=False, help_text="Teaches only its owner's other demos.")
    reference = models.BooleanField(
        default=False, help_text="A neighbour's blog, which teaches the models and needs no review."
    )
    folder = models.TextField(blank=True, editable=False)  # A static site's, on this machine.
    generator = models.CharField(max_length=20, blank=True, editable=False)
    staged = models.BooleanField(default=False, editable=False)  # Its first import is under way.
    # Set while an import writes. Posts with a higher key are invisible, so that one small update
    # can show any number of them.
    staged_after = models.BigIntegerField(null=True, editable=False)
    # `changes.touch` renews these: the first on any change, the second when posts change.
    revision = models.BigIntegerField(default=new_revision, editable=False)
    text_revision = models.BigIntegerField(default=new_revision, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BlogQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("blog", args=[self.pk])


class Membership(models.Model):
    """Someone who reviews a blog beside its owner."""

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    offered = models.BooleanField(default=False, help_text="The owner has offered them the blog.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blog", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"Member of blog {self.blog_id}"


class Quota(models.Model):
    """What one account may store, in place of the site's figures."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    posts = models.PositiveIntegerField(null=True, blank=True, help_text="Empty for the site's.")
    megabytes = models.PositiveIntegerField(
        null=True, blank=True, help_text="Empty for the site's."
    )

    def __str__(self) -> str:
        return f"Quota of account {self.pk}"


class PostQuerySet(models.QuerySet["Post"]):
    def live(self) -> "PostQuerySet":
        return self.filter(_is_live())

    def staged(self) -> "PostQuerySet":
        return self.filter(pk__gt=F("blog__staged_after"))

    def public(self) -> "PostQuerySet":
        return self.filter(_is_public(), _teaches("blog__"))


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


class Tag(models.Model):
    """A tag's identity. Spellings belong to taggings, so that each blog keeps its own."""

    key = models.TextField("name", unique=True)
    banned = models.BooleanField(
        db_default=False, db_index=True, help_text="Never suggested, and never shown to readers."
    )
    merged_into = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="merged",
        help_text="What other blogs and readers see instead. That tag is not itself merged.",
    )

    def __str__(self) -> str:
        return self.key


class TaggingQuerySet(models.QuerySet["Tagging"]):
    def current(self) -> "TaggingQuerySet":
        return self.filter(withdrawn_at=None)

    def kept(self) -> "TaggingQuerySet":
        return self.current().filter(removed=False)

    def live(self) -> "TaggingQuerySet":
        return self.kept().filter(Q(post=None) | _is_live("post__"))

    def public(self) -> "TaggingQuerySet":
        shared = self.kept().filter(_teaches("blog__"), private=False, tag__banned=False)
        return shared.filter(Q(post=None) | _is_public("post__"))


class Tagging(models.Model):
    class Source(models.TextChoices):
        AUTHOR = "author"
        ACCEPTED = "accepted"
        READER = "reader"

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="taggings")
    post = models.ForeignKey(
        Post,
        models.CASCADE,
        related_name="taggings",
        null=True,
        blank=True,
        help_text="Empty for a tag on the blog as a whole.",
    )
    tag = models.ForeignKey(Tag, models.CASCADE, related_name="taggings")
    name = models.TextField("spelling")
    source = models.CharField(max_length=10, choices=Source)
    position = models.PositiveIntegerField(default=0)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    private = models.BooleanField(db_default=False, help_text="From a private bookmark.")
    bulk = models.BooleanField(db_default=False, help_text="Accepted in bulk, so it weighs less.")
    removed = models.BooleanField(db_default=False, help_text="The blog's owner has struck it off.")
    # Null while the source is as it was: with an author's tag, without an accepted one.
    written = models.TextField(  # noqa: DJ001
        null=True, blank=True, help_text="Its name in the source; empty if taken out."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(
        null=True, blank=True, help_text="When it left the source, or its acceptance was undone."
    )

    objects = TaggingQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class Rename(models.Model):
    """A blog's rename or merge. It is laid over the taggings, which stay as their source gave."""

    blog = models.ForeignKey(Blog, models.CASCADE, related_name="renames")
    keys = models.JSONField(help_text="Of the tags that take the name.")
    name = models.TextField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{', '.join(self.keys)} → {self.name}"


def _teaches(prefix: str = "") -> Q:
    """Which blogs teach others. A site teaches once, however many people have it as a neighbour."""
    same_site = Blog.objects.live().filter(site=OuterRef(f"{prefix}site"), demo=False)
    preferred = same_site.exclude(site="").filter(
        Q(reference=False, private=False)
        | Q(reference=False, owner=OuterRef(f"{prefix}owner"))
        | Q(private=False, pk__lt=OuterRef(f"{prefix}pk"))
    )
    sole = Q(**{f"{prefix}reference": False}) | Q(~Exists(preferred))
    return Q(**{f"{prefix}{flag}": False for flag in ("private", "excluded", "staged")}) & sole


def _is_live(prefix: str = "") -> Q:
    """For a post, or with a prefix for a row that names both a post and its blog."""
    shown = Q(blog__staged_after=None) | Q(**{f"{prefix}pk__lte": F("blog__staged_after")})
    return Q(**{f"{prefix}state": Post.State.LIVE}) & shown


def _is_public(prefix: str = "") -> Q:
    """The one rule for which posts of a public blog may teach other blogs."""
    return _is_live(prefix) & Q(**{f"{prefix}draft": False, f"{prefix}restricted": False})
