"""Time the admin's lists and actions on a copy of a data folder that holds a fitted corpus.

python -m benchmarks.admin DATA_FOLDER

Each list is timed plain, searched, filtered and sorted by every column. Times are the processor's,
for the whole request without the network, so other work on the machine hardly affects them.
"""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.apps import apps
from django.contrib import admin
from django.core.management import call_command
from django.db.models import Count
from django.test import Client
from django.urls import reverse

from benchmarks.installation import without_settings

VISITS = 3
SEARCHES = ["python", "é", "no such words"]
DECISIONS = 20_000  # The corpus has none, so some are copied from its taggings.


def milliseconds(client: Client, url: str, **posted: object) -> float:
    start = time.process_time()
    response = client.post(url, posted) if posted else client.get(url)
    if response.status_code != (302 if posted else 200):
        sys.exit(f"{url} answered {response.status_code}.")
    return 1000 * (time.process_time() - start)


def median(client: Client, url: str) -> float:
    return sorted(milliseconds(client, url) for _ in range(VISITS))[VISITS // 2]


def variants(listing: Any) -> Iterator[tuple[str, str]]:
    yield "plain", f"?p={listing.paginator.num_pages}"
    yield "plain", ""
    yield from (("search", f"?q={words}") for words in SEARCHES)
    for one in listing.filter_specs:
        yield from (("filter", choice["query_string"]) for choice in [*one.choices(listing)][1:3])
    for at, column in enumerate(listing.list_display):
        if column in (listing.sortable_by or [column]) and listing.get_ordering_field(column):
            yield "sort", f"?o=-{at}"


def list_url(model: Any) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def time_lists(client: Client) -> None:
    for model in admin.site._registry:
        page: Any = client.get(list_url(model))
        listing, slowest = page.context_data["cl"], dict[str, tuple[float, str]]()
        for kind, query in variants(listing):
            timed = median(client, list_url(model) + query), query
            slowest[kind] = max(slowest.get(kind, timed), timed)
        figures = ", ".join(
            f"{kind} {ms:.0f} ms ({query})" for kind, (ms, query) in slowest.items()
        )
        print(f"{listing.result_count} {model._meta.verbose_name_plural}: {figures}", flush=True)
    print(f"Statistics: {median(client, reverse('admin:statistics')):.0f} ms")


def time_actions(client: Client) -> None:
    for name, related, actions in [
        ("Tag", "taggings", ["merge", "unmerge", "ban", "unban"]),
        ("Blog", "posts", ["exclude_blogs", "delete_selected"]),
    ]:
        model = apps.get_model("corpus", name)
        row = model.objects.annotate(size=Count(related)).latest("size")
        for action in actions:
            fields = {"_selected_action": row.pk, "confirmed": 1, "post": 1, "name": "another"}
            taken = milliseconds(client, list_url(model), action=action, **fields)
            print(f"{action}, {row.size} {related}: {taken:.0f} ms", flush=True)


def main() -> None:
    from corpus.models import Tagging
    from suggestions.models import Decision
    from tagger_site.accounts import account

    call_command("migrate", verbosity=0)
    rows = Tagging.objects.values("blog_id", "post_id", "tag_id", "name")[:DECISIONS]
    operator, client = account(), Client(SERVER_NAME="127.0.0.1")
    Decision.objects.bulk_create(Decision(**row, action="rejected", user=operator) for row in rows)
    client.force_login(operator)
    time_lists(client)
    time_actions(client)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        shutil.copytree(sys.argv[1], scratch, dirs_exist_ok=True)
        environment = without_settings(os.environ)
        os.environ.clear()
        os.environ.update(
            environment, TAGWRIGHT_DATA_DIR=scratch, DJANGO_SETTINGS_MODULE="tagger_site.settings"
        )
        django.setup()
        main()
