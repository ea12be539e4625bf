"""Bringing one blog's part of the index into line with the corpus."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Count, Max, Q, Sum
from django.utils import timezone

from corpus.aliases import aliases_of
from corpus.importing.keys import digest_of
from corpus.models import Blog, Tagging
from suggestions.asking.checkpoints import Checkpoint
from suggestions.deciding.bans import own_bans
from suggestions.discovery import totals
from suggestions.discovery.marks import Mark, read_marks, voice_of
from suggestions.discovery.models import Entry, Profile, Use
from suggestions.discovery.search import topic_ids
from suggestions.discovery.visibility import Gate, listed_blogs
from tagger_site.database import batches, insert_rows, with_pauses

_TOPICS_AT_ONCE = 100


@dataclass
class _Difference:
    gone: list[int] = field(default_factory=list)
    new: dict[int | None, Mark] = field(default_factory=dict)  # by post


def index_blog(blog_id: int, *, thorough: bool) -> None:
    """Each transaction leaves its topics whole and the profile is written last, so a run that is
    cut short can simply be repeated. Only one process may run this at a time."""
    blog = listed_blogs().select_related("owner").filter(pk=blog_id).first()
    old = Profile.objects.filter(pk=blog_id).first()
    if not blog:
        _write(blog_id, _differences(blog_id, Q(), {}), 0)
        Profile.objects.filter(pk=blog_id).delete()
        return
    same_posts = None if thorough else old
    new = _profile(blog, same_posts)
    where = (
        _changed_posts(blog, same_posts) if same_posts and same_posts.rules == new.rules else Q()
    )
    marks = read_marks(blog, where) if new.posts else {}
    differences = _differences(blog_id, where, marks)
    if not old or old.posts != new.posts:  # Every share has changed.
        differences = {key: _Difference() for key, _ in marks} | differences
    _write(blog_id, differences, new.posts)
    new.total_fit = Use.objects.filter(blog=blog).aggregate(sum=Sum("fit", default=0))["sum"]
    new.save()


def _profile(blog: Blog, same_posts: Profile | None) -> Profile:
    checkpoint = Checkpoint.of(blog.pk)
    aliases = aliases_of(blog)
    rules = [voice_of(blog), aliases.targets, own_bans(blog, aliases)]
    if same_posts:
        posts = {"posts": same_posts.posts, "latest": same_posts.latest}
    else:
        past = Q(date__lte=timezone.now())
        posts = blog.posts.public().aggregate(posts=Count("pk"), latest=Max("date", filter=past))
    return Profile(
        blog=blog,
        voice=voice_of(blog),
        rules=digest_of(json.dumps(rules, sort_keys=True).encode()),
        last_tagging=checkpoint.tagging,
        last_decision=checkpoint.decision,
        **posts,
    )


def _changed_posts(blog: Blog, old: Profile) -> Q:
    given = Tagging.objects.filter(blog=blog, source=Tagging.Source.READER)
    keys = filter(
        Gate(blog).hangs_on_other_posts, given.values_list("tag__key", flat=True).distinct()
    )
    checkpoint = Checkpoint(old.last_tagging, old.last_decision)
    posts = checkpoint.changed_posts(blog.pk, given.filter(tag__key__in=list(keys)))
    return Q() if posts is None else Q(post__in=posts)


def _differences(
    blog_id: int, where: Q, marks: dict[tuple[str, int | None], Mark]
) -> dict[str, _Difference]:
    missing, differences = dict(marks), defaultdict[str, _Difference](_Difference)
    stored = Entry.objects.filter(where or Q(blog=blog_id))
    for pk, key, post, *columns in stored.values_list("pk", "topic__key", "post", *Mark._fields):
        if missing.get((key, post)) == tuple(columns):
            del missing[key, post]
        else:
            differences[key].gone.append(pk)
    for (key, post), mark in missing.items():
        differences[key].new[post] = mark
    return differences


def _write(blog_id: int, differences: dict[str, _Difference], blog_size: int) -> None:
    for keys in with_pauses(batches(sorted(differences), _TOPICS_AT_ONCE)):
        with transaction.atomic():
            topics = topic_ids(keys)
            voices = _voices(blog_id, list(topics.values()))
            for gone in batches([pk for key in keys for pk in differences[key].gone]):
                Entry.objects.filter(pk__in=gone).delete()
            rows = (
                (topics[key], blog_id, post, *mark[:3], json.dumps(mark.readers), *mark[4:])
                for key in keys
                for post, mark in differences[key].new.items()
            )
            insert_rows(Entry, ["topic_id", "blog_id", "post_id", *Mark._fields], rows)
            voices |= {mark.voice for key in keys for mark in differences[key].new.values()}
            totals.renew(blog_id, blog_size, list(topics.values()), voices)


def _voices(blog_id: int, topics: Sequence[int]) -> set[int]:
    entries = Entry.objects.filter(blog=blog_id, topic__in=topics)
    return set(entries.values_list("voice", flat=True).distinct())
