"""Which blogs share a model. Bounding a shard bounds a fit's memory and a query's time."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np
import scipy.sparse as sp
from django.db import transaction
from django.db.models import Count

from corpus.models import Blog, Post
from corpus.reading import read_texts
from suggestions.engine import partition
from suggestions.engine.arrays import Array, Sparse
from suggestions.engine.snapshot import LANGUAGE_SAMPLE
from suggestions.fitting.scheduling import request_fit
from suggestions.models import ModelVersion, Placement, Shard
from tagger_site.database import batches

MOST_POSTS = 30_000
_BLOGS_AT_ONCE = 200


def nearest(sample: Sequence[str], among: Collection[int]) -> int:
    return _nearest(partition.profiles([sample]), among)[0]


def sample_of(blog_id: int) -> list[str]:
    return next(_samples([blog_id]))


def place_new_blogs() -> None:
    """Leaves no shard empty, unless it is the only one."""
    first = Shard.objects.order_by("pk").first() or Shard.objects.create()
    empty = Shard.objects.filter(placement=None)
    if (needless := empty if Placement.objects.exists() else empty.exclude(pk=first.pk)).exists():
        needless.delete()
    shards = list(Shard.objects.values_list("pk", flat=True))
    new = list(Blog.objects.live().filter(placement=None).values_list("pk", flat=True))
    for blogs in batches(new):
        chosen = _nearest(_profiles(blogs), shards) if len(shards) > 1 else shards * len(blogs)
        _place(dict(zip(blogs, chosen, strict=True)))


def split_if_full(shard: int) -> list[int]:
    """The shards that its blogs are in afterwards."""
    blogs, sizes = _members(shard)
    if sizes.sum() <= MOST_POSTS:
        return [shard]
    rows = _profiles(blogs.tolist())
    groups = partition.divide(rows, sizes, MOST_POSTS)
    centres = [partition.centre(rows[group], sizes[group]) for group in groups]
    with transaction.atomic():
        Shard.objects.filter(pk=shard).update(profile=centres[0])
        ModelVersion.objects.filter(shard=shard).update(held=False)  # It has blogs that move.
        shards = [shard, *(Shard.objects.create(profile=one).pk for one in centres[1:])]
        for new, group in zip(shards, groups, strict=True):
            _place(dict.fromkeys(blogs[group].tolist(), new))
    return shards


def describe(shard: int) -> None:
    """Renew its profile, which then holds nothing of blogs that have gone."""
    profile = []
    if Shard.objects.exclude(pk=shard).exists():
        blogs, sizes = _members(shard)
        teaching = blogs[sizes > 0].tolist()
        profile = partition.centre(_profiles(teaching), sizes[sizes > 0]) if teaching else []
    Shard.objects.filter(pk=shard).update(profile=profile)


def _members(shard: int) -> tuple[Array, Array]:
    """Its blogs, and their public posts. A huge blog counts for less, so that it keeps company."""
    placed = Placement.objects.filter(shard=shard).order_by("pk")
    blogs = list(placed.values_list("pk", flat=True))
    public = Post.objects.public().filter(blog__placement__shard=shard)
    counts = dict(public.order_by().values_list("blog").annotate(Count("pk")))
    sizes = np.array([counts.get(blog, 0) for blog in blogs], np.int64)
    return np.array(blogs, np.int64), sizes.clip(max=MOST_POSTS // 3)


def _nearest(rows: Sparse, among: Collection[int]) -> list[int]:
    centres = dict(Shard.objects.filter(pk__in=among).order_by("pk").values_list("pk", "profile"))
    if not centres:  # Emptied and removed meanwhile.
        return [min(among)] * rows.shape[0]
    shards = list(centres)
    return [shards[place] for place in partition.nearest(rows, list(centres.values()))]


def _profiles(blogs: Sequence[int]) -> Sparse:
    parts = [partition.profiles(_samples(some)) for some in batches(blogs, _BLOGS_AT_ONCE)]
    return sp.vstack(parts, format="csr")


def _samples(blogs: Sequence[int]) -> Iterator[list[str]]:
    """Public posts, which alone may shape a shard's profile; for a blog with none, any."""
    posts: dict[int, list[int]] = {}
    for rows in (Post.objects.public(), Post.objects.live()):
        found, wanting = defaultdict(list), [blog for blog in blogs if blog not in posts]
        for blog, post in rows.filter(blog__in=wanting).order_by("pk").values_list("blog", "pk"):
            found[blog].append(post)
        posts |= {blog: ids[:: 1 + len(ids) // LANGUAGE_SAMPLE] for blog, ids in found.items()}
    texts = read_texts([post for blog in blogs for post in posts.get(blog, ())])
    for blog in blogs:
        yield [f"{title} {text}" for title, text in islice(texts, len(posts.get(blog, ())))]


@transaction.atomic
def _place(shards: dict[int, int]) -> None:
    for blogs in batches(list(shards)):
        remaining = Blog.objects.filter(pk__in=blogs).values_list("pk", flat=True)
        Placement.objects.bulk_create(
            [Placement(blog_id=blog, shard_id=shards[blog]) for blog in remaining],
            update_conflicts=True,
            update_fields=["shard"],
            unique_fields=["blog"],
        )
    if Shard.objects.count() > 1:  # In this transaction, so that no crash can lose the fits.
        for shard in set(shards.values()):
            request_fit(shard)
