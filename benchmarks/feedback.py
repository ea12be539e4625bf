"""Times the feedback dashboard and the export on a made-up log of 200,000 decisions."""

import os
import resource
import tempfile
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from random import Random
from statistics import median

import django

from benchmarks.installation import without_settings

REVIEWERS, POSTS_EACH, POSTS_PER_VERSION = 200, 400, 10
_TASTES = {"best": 0.3, "socialtagger": 0.1, "lsa": 0.15, "autotag": 0.2}
_NAMES = [f"tag {number}" for number in range(2000)]


def fill() -> None:
    """Posts with every list in view, and two or three decisions each."""
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.db.models import F

    from corpus.models import Blog, Post
    from corpus.services import tag_ids
    from suggestions import parameters
    from suggestions.feedback import outcomes
    from suggestions.feedback.models import Outcome
    from suggestions.models import Decision, ModelVersion, Showing, Visit

    random, tags = Random(1), tag_ids(_NAMES)
    facts = {"parameters": parameters.in_force().values(), "posts": 1, "tags": 1, "seconds": 1}
    seen = {method: list(range(1, 11)) for method in _TASTES}

    def offers() -> dict[str, list[tuple[str, float]]]:
        names = random.sample(_NAMES, 40)
        return {one: [(name, 0.5) for name in names[at::4]] for at, one in enumerate(_TASTES)}

    def decided(showing: Showing, count: int) -> list[Decision]:
        where = {"blog": showing.blog, "post": showing.post, "user": showing.user}
        methods = random.choices(list(_TASTES), list(_TASTES.values()), k=count)
        names = [showing.offers[one][int(random.triangular(0, 10, 0))][0] for one in methods]
        actions = random.choices(["accepted", "rejected"], [9, 1], k=count)
        return [
            Decision(**where, showing=showing, tag_id=tags[name], name=name, action=action)
            for name, action in zip(names, actions, strict=True)
        ]

    for number in range(REVIEWERS):
        with transaction.atomic():
            user = User.objects.create(username=f"reviewer {number}")
            blog = Blog.objects.create(owner=user, name=user.username)
            posts = Post.objects.bulk_create(
                Post(blog=blog, uid=str(at), digest=0) for at in range(POSTS_EACH)
            )
            versions = ModelVersion.objects.bulk_create(
                ModelVersion(folder_name=f"{number} {at}", state="retired", **facts)
                for at in range(POSTS_EACH // POSTS_PER_VERSION)
            )
            showings = Showing.objects.bulk_create(
                Showing(
                    blog=blog,
                    post=post,
                    user=user,
                    model_version=versions[at // POSTS_PER_VERSION],
                    offers=offers(),
                    seen=seen,
                )
                for at, post in enumerate(posts)
            )
            Decision.objects.bulk_create(
                one for at, showing in enumerate(showings) for one in decided(showing, 2 + at % 2)
            )
            Visit.objects.bulk_create(Visit(post=post, skipped=False) for post in posts)
            outcomes.renew(blog, [post.pk for post in posts])
    Outcome.objects.update(day=date.today().toordinal() - F("showing") % 200)


def report(label: str, work: Callable[[], object], runs: int = 5) -> None:
    def once() -> tuple[float, float]:
        clock, processor = time.perf_counter(), time.process_time()
        work()
        return time.perf_counter() - clock, time.process_time() - processor

    clock, processor = map(median, zip(*(once() for _ in range(runs)), strict=True))
    print(f"{label}: {1000 * clock:,.0f} ms, {1000 * processor:,.0f} ms of processor", flush=True)


def measure() -> None:
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.test import Client

    from corpus.models import Post
    from suggestions.feedback import export, outcomes, rates

    client, post = Client(SERVER_NAME="127.0.0.1"), Post.objects.latest("pk")
    client.force_login(User.objects.get_or_create(username="researcher", is_superuser=True)[0])

    def dashboard(query: str) -> None:
        assert "Take rate by rank" in client.get(f"/research/{query}").text

    for query in ("", "?unit=posts", "?versions=each", "?days=30"):
        report(f"Dashboard {query}", partial(dashboard, query))
    report("by_version of 100", lambda: rates.by_version(range(1, 101)))
    report("Added to a decision", transaction.atomic(lambda: outcomes.renew(post.blog, [post.pk])))
    report("CSV", lambda: sum(map(len, export.csv_file())), runs=1)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def main() -> None:
    from django.core.management import call_command

    with tempfile.TemporaryDirectory() as folder:
        for name in os.environ.keys() - without_settings(os.environ).keys():
            del os.environ[name]
        os.environ.update(TAGWRIGHT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="tagger_site.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        fill()
        measure()


if __name__ == "__main__":
    main()
