"""Whether a model has fallen far enough behind to be refitted. Queries lay every change over the
model, so one new post or decision is no reason to."""

from collections.abc import Mapping
from datetime import timedelta

import numpy as np
from django.utils import timezone

from corpus.models import PostQuerySet
from suggestions.engine.arrays import find, take
from suggestions.fitting.model_files import Fitted
from suggestions.models import Decision, ModelVersion
from tagger_site.database import batches

LONGEST_WAIT = timedelta(days=1)
_TOLERATED_SHARE = 0.01  # Changes, for each post of the model.
_MANY_POSTS = 10  # New or edited in one blog: an import, whose owner is about to review it.


def is_stale(
    version: ModelVersion, fitted: Fitted, posts: PostQuerySet, revisions: Mapping[int, int]
) -> bool:
    """`posts` are those that it would learn from now, and `revisions` those of their blogs."""
    known, seen = fitted.model.posts, dict(fitted.revisions.tolist())
    lost_a_blog = version.shard_id and seen.keys() - revisions.keys()
    if lost_a_blog or version.created_at <= timezone.now() - LONGEST_WAIT:
        return True
    changes = 0
    for blogs in batches([blog for blog, now in revisions.items() if now != seen.get(blog)]):
        rows = list(posts.filter(blog__in=blogs).values_list("pk", "blog", "digest"))
        ids, owners, digests = np.array(rows, np.int64).reshape(-1, 3).T
        at = find(known.ids, ids)
        withdrawn = np.isin(known.blogs, blogs).sum() > (at >= 0).sum()
        _, lacking = np.unique(owners[take(known.digests, at) != digests], return_counts=True)
        if withdrawn or lacking.max(initial=0) >= _MANY_POSTS:
            return True
        decisions = Decision.objects.filter(blog__in=blogs, created_at__gt=version.created_at)
        changes += lacking.sum() + decisions.count()
    return bool(changes >= int(_TOLERATED_SHARE * len(known)))
