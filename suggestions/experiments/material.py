"""The part of the corpus that the experiments use."""

import random
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import Count

from corpus.models import Blog, Post, Tagging
from suggestions.asking.snapshots import read_taggings, snapshot
from suggestions.engine.snapshot import Snapshot
from suggestions.engine.trials.asking import Readers
from suggestions.engine.trials.findings import counted
from suggestions.engine.trials.splits import MOST_BLOGS, only, places_in_blog
from suggestions.experiments.readers import public_ids

MOST_POSTS = 30_000
_FEWEST_SAMPLED = 10  # No blog takes over a tenth of a sample, unless there are fewer blogs.


@dataclass(frozen=True)
class Material:
    corpus: Snapshot
    readers: Readers
    notes: list[str]


def gather(from_file: Mapping[str, list[str]]) -> Material:
    """Public posts with their authors' tags alone: an accepted tag may have come from a reader,
    or from the very method that is scored."""
    counts = Post.objects.public().order_by("blog").values_list("blog").annotate(Count("pk"))
    demos = set(Blog.objects.filter(demo=True).values_list("pk", flat=True))
    sizes = {blog: size for blog, size in counts if blog not in demos} or dict(counts)
    notes = ["The demo is used, since there is no other public blog."] if demos & {*sizes} else []

    readers = _readers(from_file, sizes)
    if missing := max(len(from_file) - len(readers), 0):
        notes.append(f"Left out of the file: {counted(missing, 'blog')} with no public post here.")

    total, most = sum(sizes.values()), MOST_POSTS
    blogs = list(sizes)
    if total > MOST_POSTS:
        most //= min(len(sizes), _FEWEST_SAMPLED)
        blogs = _sample({blog: min(size, most) for blog, size in sizes.items()}, readers)
        notes.append(
            f"That is a seeded sample of the {counted(total, 'post')} of"
            f" {counted(len(sizes), 'blog')}, with the newest {most:,} posts of a blog at most."
        )
    authors = Tagging.objects.public().filter(blog__in=blogs, source=Tagging.Source.AUTHOR)
    corpus = snapshot(Post.objects.public().filter(blog__in=blogs), read_taggings(authors))
    newest_first = (-corpus.posts.days).argsort(kind="stable")
    places = places_in_blog(corpus.posts.blogs[newest_first])[newest_first.argsort()]
    corpus = only(corpus, places < most)

    summary = (
        f"{counted(len(corpus.posts), 'public post')} of {counted(len(blogs), 'blog')}, with the"
        " tags that their authors gave. Drafts, restricted posts and private blogs are never used."
    )
    readers = {blog: readers[blog] for blog in blogs if blog in readers}
    return Material(corpus, readers, [summary, *reversed(notes)])


def _readers(from_file: Mapping[str, list[str]], blogs: Collection[int]) -> dict[int, list[str]]:
    tags: dict[int, list[str]] = defaultdict(list)
    if from_file:
        tags.update({pk: from_file[name] for name, pk in public_ids(list(from_file)).items()})
    else:
        for tagging in read_taggings(Tagging.objects.public().filter(source=Tagging.Source.READER)):
            tags[tagging.blog].append(tagging.name)
    return {blog: names for blog, names in tags.items() if blog in blogs}


def _sample(sizes: Mapping[int, int], readers: Readers) -> list[int]:
    """As many blogs as fit. Few have readers' tags, so enough of those go first."""
    order = random.Random(0).sample(list(sizes), len(sizes))
    judged = [blog for blog in order if blog in readers][:MOST_BLOGS]
    chosen, room = [], MOST_POSTS
    for blog in dict.fromkeys(judged + order):
        if sizes[blog] <= room:
            chosen.append(blog)
            room -= sizes[blog]
    return chosen
