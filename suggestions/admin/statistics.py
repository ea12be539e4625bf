"""The corpus in figures."""

import shutil
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.models import Count, Max, Q, QuerySet, Sum
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from corpus.models import Blog, Post, Tag, Tagging
from suggestions.models import Decision, ModelVersion, models_folder
from tagger_site.jobs.models import Job

Panels = dict[str, Mapping[str, object]]

_TOP_TAGS = 15
_SLOW_SECONDS = 1
_KEPT_FOR = 200  # Times as long as slow figures took to count.


def gather() -> dict[str, Any]:
    """A large corpus is not counted for each visit."""
    if not (counted := cache.get("corpus-statistics")):
        start = time.monotonic()
        counted = timezone.now(), _corpus()
        if (seconds := time.monotonic() - start) > _SLOW_SECONDS:
            cache.set("corpus-statistics", counted, _KEPT_FOR * seconds)
    when, panels = counted
    panels |= {"Model": _model(), "Jobs": _by(Job.objects.all(), "state"), "Disk": _disk()}
    return {"counted_at": when, "panels": panels}


def _corpus() -> Panels:
    taggings = Tagging.objects.kept()
    uses = Counter(dict(taggings.order_by().values_list("tag").annotate(Count("pk"))))
    top = dict(uses.most_common(_TOP_TAGS))
    names = Tag.objects.in_bulk(top)
    return {
        "Blogs": _counts(
            Blog.objects.live(),
            {
                "All": Q(),
                "Listed": Q(listed=True),
                "Private": Q(private=True),
                "Excluded": Q(excluded=True),
                "Neighbours": Q(reference=True),
            },
        ),
        "Posts": {
            **_counts(
                Post.objects.live(),
                {"All": Q(), "Drafts": Q(draft=True), "Restricted": Q(restricted=True)},
            ),
            "Teaching other blogs": Post.objects.public().count(),
        },
        "Tags": {
            "In use": len(uses),
            "Used once": sum(count == 1 for count in uses.values()),
            **_counts(
                Tag.objects.all(), {"Merged": ~Q(merged_into=None), "Banned": Q(banned=True)}
            ),
        },
        "Taggings": _by(taggings, "source"),
        "Top tags": {names[pk].key: count for pk, count in top.items() if pk in names},
        "Decisions": _by(Decision.objects.all(), "action"),
    }


def _counts(rows: QuerySet[Any], conditions: Mapping[str, Q]) -> dict[str, object]:
    counts = {f"count{at}": Count("pk", filter=q) for at, q in enumerate(conditions.values())}
    return dict(zip(conditions, map(rows.aggregate(**counts).get, counts), strict=True))


def _by(rows: QuerySet[Any], field: str) -> dict[str, object]:
    choices = rows.model._meta.get_field(field).choices
    return _counts(rows, {label: Q(**{field: value}) for value, label in choices})


def _model() -> dict[str, object]:
    current = ModelVersion.objects.filter(state=ModelVersion.State.CURRENT)
    shared = current.filter(blog=None).aggregate(
        count=Count("pk"), posts=Sum("posts"), seconds=Sum("seconds"), last=Max("created_at")
    )
    return {
        "Shared models": shared["count"],
        "Posts learned from": shared["posts"] or 0,
        "Last fitted": shared["last"] or "Never",
        "Time to fit": f"{shared['seconds'] or 0:,.1f} s",
        "Held by a rollback": current.filter(held=True).count(),
        "Blogs' own models": current.exclude(blog=None).count(),
    }


def _disk() -> dict[str, str]:
    sizes = {
        "Database": _database_bytes(),
        "Models on this machine": _bytes(models_folder(), "**/*"),
        "Free on this machine": shutil.disk_usage(settings.DATA_DIR).free,
    }
    return {label: filesizeformat(size) for label, size in sizes.items()}


def _database_bytes() -> int:
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        return _bytes(path.parent, f"{path.name}*")  # With its write-ahead log.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def _bytes(folder: Path, pattern: str) -> int:
    total = 0
    with suppress(FileNotFoundError):  # A fit is removing an old version.
        for path in folder.glob(pattern):
            total += path.stat().st_size
    return total
