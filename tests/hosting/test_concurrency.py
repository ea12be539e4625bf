"""What SQLite's single writer gives for free."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from corpus.changes import touch
from corpus.importing.destination import Destination
from corpus.importing.turns import sweep_abandoned, turn_to_import
from corpus.models import Post, Tag, Tagging
from corpus.services import delete_unused_tags, tag_ids
from suggestions.deciding.decisions import Choice, record
from tagger_site.jobs.claims import Claim
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue, ready_jobs
from tests.hosting.servers import needs_postgresql
from tests.samples import BAKERY, GARDEN, post
from tests.support import import_path, import_posts, wait_until, write_jsonl


def posts(word, count=1200):
    """With new tags that all share, in an order of the word's own."""
    numbers = sorted(range(count), key=lambda n: (n * ord(word[0])) % 1009)
    return [post(str(n), f"{word} {n}", f"{word} text {n}", [f"tag{n}", word]) for n in numbers]


@pytest.fixture
def meanwhile(transactional_db):
    """Starts a function on another connection."""

    def run(work, *arguments):
        try:
            return work(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        yield lambda *call: pool.submit(run, *call)


@contextmanager
def paused_import(meanwhile, path, destination):
    """One that has staged its first batch."""
    staged, go_on = threading.Event(), threading.Event()

    def report(_, stage):
        if stage == "Saving posts":
            staged.set()
            go_on.wait(60)

    running = meanwhile(import_path, path, destination, report)
    try:
        assert staged.wait(60)
        yield
    finally:
        go_on.set()
    running.result()


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def test_one_persons_import_neither_holds_up_nor_shows_anothers(
    blogger, neighbour, meanwhile, tmp_path
):
    path = write_jsonl(tmp_path / "long.jsonl", posts("long"))
    with paused_import(meanwhile, path, Destination(blogger, "long")):
        import_posts(neighbour, "garden", GARDEN)
        sweep_abandoned()
        assert Post.objects.live().count() == len(GARDEN)
        assert Post.objects.count() == len(GARDEN) + 500
        with pytest.raises(TimeoutError), turn_to_import(blogger.pk, timeout=0):
            pass
    assert Post.objects.live().count() == len(GARDEN) + 1200


def test_an_operators_import_takes_the_turn_of_the_blogs_owner(
    blogger, neighbour, meanwhile, tmp_path
):
    blog = import_posts(blogger, "bakery", BAKERY)
    path = write_jsonl(tmp_path / "long.jsonl", [p | {"id": f"n{p['id']}"} for p in posts("long")])
    with paused_import(meanwhile, path, Destination(neighbour, "bakery", any_owner=True)):
        sweep_abandoned()
        with pytest.raises(TimeoutError), turn_to_import(blogger.pk, timeout=0):
            pass
    assert blog.posts.live().count() == len(BAKERY) + 1200


def test_imports_at_once_keep_their_own_texts_tags_and_names(meanwhile, django_user_model):
    users = [django_user_model.objects.create_user(name) for name in ("ann", "bob", "cy")]
    imports = [meanwhile(import_posts, user, "notes", posts(user.username)) for user in users]
    for user, running in zip(users, imports, strict=True):
        rows = running.result().posts.live().values_list("uid", "bodies__text")
        assert dict(rows) == {str(n): f"{user.username} text {n}" for n in range(1200)}
        assert Tagging.objects.filter(post__blog__owner=user, name=user.username).count() == 1200
    assert Tag.objects.count() == 1200 + 3


def test_reviewers_of_many_blogs_bring_the_same_new_tags_at_once(blogger, meanwhile):
    blogs = [import_posts(blogger, f"blog {n}", BAKERY) for n in range(6)]

    def review(blog):
        first = blog.posts.first().pk
        for round in range(10):
            names = [f"new {round} {(n + blog.pk) % 6}" for n in range(6)]
            record(blog, [Choice(first, name, "accepted") for name in names], blogger)
            delete_unused_tags()

    for running in [meanwhile(review, blog) for blog in blogs]:
        running.result()
    assert Tagging.objects.filter(source="accepted").count() == 6 * 60


@needs_postgresql
def test_an_unused_tag_is_not_deleted_from_under_a_writer(blogger, meanwhile):
    blog = import_posts(blogger, "bakery", BAKERY)
    Tag.objects.create(key="spare")
    with transaction.atomic():
        tag = tag_ids(["spare"])["spare"]
        deleting = meanwhile(delete_unused_tags)
        wait_until(lambda: someone_waits() or deleting.done())
        Tagging.objects.create(blog=blog, tag_id=tag, name="spare", source="reader")
    deleting.result()
    assert Tagging.objects.filter(tag__key="spare").exists()


@needs_postgresql
def test_a_waiting_job_starts_only_after_the_change_that_it_is_to_serve(meanwhile):
    job = enqueue(Job.Task.FIT, force=False)
    with transaction.atomic():
        assert enqueue(Job.Task.FIT, force=False) == job
        meanwhile(lambda: enqueue(Job.Task.FIT, force=False)).result(30)  # It does not wait.
        taking = meanwhile(Claim.take, job.pk, job.task)
        wait_until(lambda: someone_waits() or taking.done())
        assert not taking.done()
    assert taking.result()
    assert list(Job.objects.values_list("state", flat=True)) == ["running"]


@needs_postgresql
def test_an_import_waits_for_a_decision_in_its_blog_before_it_takes_keys(blogger, meanwhile):
    blog = import_posts(blogger, "bakery", BAKERY)
    with transaction.atomic():
        touch([blog.pk], posts=False)
        importing = meanwhile(import_posts, blogger, "bakery", [post("new", "New", "text", ["x"])])
        wait_until(lambda: someone_waits() or importing.done())
        mine = Tagging.objects.create(blog=blog, tag=Tag.objects.first(), name="y", source="reader")
    importing.result()
    assert Tagging.objects.get(name="x").pk > mine.pk


def test_one_persons_imports_do_not_fill_a_worker(blogger, neighbour):
    first, _, others = (
        enqueue(Job.Task.IMPORT, user.pk, address=str(n))
        for n, user in enumerate([blogger, blogger, neighbour])
    )
    rescoring = enqueue(Job.Task.RESCORE, blogger.pk, blog=1)
    Claim.take(first.pk, first.task)
    expected = [others, rescoring] if connection.vendor == "postgresql" else [rescoring]
    assert list(ready_jobs(Job.Task)) == expected
