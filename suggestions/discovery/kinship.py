"""Related tags and similar blogs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log, sqrt

from django.db.models import Q

from suggestions.discovery.browsing import best_uses
from suggestions.discovery.models import Entry, Profile, Topic, Use

_SAMPLED_POSTS = 200
_POSTS_OF_ONE = 3
_DEFINING_TAGS, _BLOGS_PER_TAG = 20, 30
_REASONS = 3
_VOUCHED = Q(authored=True) | Q(accepted=True) | Q(readers__1__isnull=False)  # A second reader.


def related_topics(topics: Sequence[Topic], posts: Sequence[int], most: int) -> list[Topic]:
    """Those that many people put on the best of these posts, and not on everything else."""
    entries = Entry.objects.filter(post__in=posts[:_SAMPLED_POSTS])
    together = Counter(entries.exclude(topic__in=topics).values_list("topic", "voice"))
    support: dict[int, float] = defaultdict(float)
    for (topic, _), count in together.items():
        support[topic] += sqrt(min(count, _POSTS_OF_ONE))
    leading = sorted(support, key=lambda topic: -support[topic])[: 10 * most]
    found = Topic.objects.filter(pk__in=leading)
    return sorted(found, key=lambda topic: -support[topic.pk] / topic.reach**0.25)[:most]


def similar_blogs(profile: Profile, most: int) -> dict[int, list[str]]:
    """Each with the tags that it most shares: a cosine of fits, in which rare tags count more.
    An account gets one place, and no reader alone makes two blogs alike."""
    own = Use.objects.filter(_VOUCHED, blog=profile.pk, topic__people__gt=1).select_related("topic")
    everyone = Topic.objects.values_list("people", flat=True).first() or 0
    shared: dict[int, dict[str, float]] = defaultdict(dict)
    for use in own.order_by("-fit", "topic_id")[:_DEFINING_TAGS]:
        rarity = log(1 + everyone / use.topic.people)
        leading = best_uses(use.topic).filter(_VOUCHED)
        for blog, fit in leading.values_list("blog", "fit")[:_BLOGS_PER_TAG]:
            shared[blog][use.name] = rarity * sqrt(use.fit * fit)
    others = Profile.objects.filter(pk__in=shared, total_fit__gt=0).exclude(pk=profile.pk)
    best: dict[int, int] = {}
    for other in sorted(others, key=lambda o: -sum(shared[o.pk].values()) / sqrt(o.total_fit)):
        best.setdefault(other.voice, other.pk)
    return {
        blog: sorted(shared[blog], key=lambda name: -shared[blog][name])[:_REASONS]
        for blog in list(best.values())[:most]
    }
