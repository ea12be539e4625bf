"""Real workers, with a real Redis."""

import json
import signal
import subprocess
import threading
from contextlib import ExitStack

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from redis import Redis

from benchmarks.installation import Installation
from corpus import uploads
from tagger_site.jobs import broker
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue, sweep
from tagger_site.jobs.queues import QUEUES
from tests.hosting.servers import needs_postgresql, running, running_s3
from tests.samples import BAKERY, GARDEN
from tests.support import wait_until, write_jsonl

UPLOAD = """
from django.contrib.auth.models import User
from django.test import Client
client = Client(SERVER_NAME="localhost")
client.force_login(User.objects.get_or_create(username="{0.stem}")[0])
assert client.post("/import/", dict(file=open("{0}", "rb"))).status_code == 302"""

# Stands for a long fit: the worker's own waits for this lock.
STALL_FITS = """
import sys
from tagger_site.locks import lock
with lock("fit"):
    print("held", flush=True)
    sys.stdin.read()"""


def upload(site, path, posts):
    site.output("shell", "-c", UPLOAD.format(write_jsonl(path, posts)))


def states(site, task):
    return {state for (state,) in site.rows(f"SELECT state FROM jobs_job WHERE task = '{task}'")}


def previews(site):
    return site.rows("SELECT count(*) FROM suggestions_preview")[0][0]


@pytest.fixture
def brokered(transactional_db, settings, redis, monkeypatch):
    """This process sends its messages to the test's own Redis."""
    from tagger_site import celery

    settings.REDIS_URL = redis.url
    app = celery.Celery(set_as_current=False)
    app.conf.update(celery.app.conf, broker_url=redis.url)
    monkeypatch.setattr(celery, "app", app)
    monkeypatch.setattr(broker, "_resting_until", 0)
    yield Redis.from_url(redis.url)
    broker._sender.submit(int).result()


def test_each_task_has_one_queue():
    assert sorted(task for queue in QUEUES.values() for task in queue.tasks) == sorted(Job.Task)


def test_a_message_goes_out_when_its_job_is_due_and_again_only_if_lost(brokered):
    later = enqueue(Job.Task.FIT, delay=3600)
    enqueue(Job.Task.REFRESH)
    wait_until(lambda: brokered.llen("short"))
    sweep()
    assert (brokered.llen("short"), brokered.llen("models")) == (1, 0)
    brokered.flushall()
    Job.objects.filter(pk=later.pk).update(run_after=later.created_at)
    sweep()
    assert (brokered.llen("short"), brokered.llen("models")) == (1, 1)


def test_a_request_does_not_wait_for_redis(brokered, redis, signed_in, monkeypatch):
    send, sent = broker.send, threading.Event()
    monkeypatch.setattr(broker, "send", lambda job: (send(job), sent.set()))
    redis.process.send_signal(signal.SIGSTOP)
    assert signed_in.post("/demo/").status_code == 302
    assert not sent.is_set()
    assert broker.backlog("short") is None
    assert sent.wait(60)  # The sender gives up too.


def test_a_worker_catches_up_when_redis_is_back(tmp_path, redis):
    site = Installation(tmp_path / "data", REDIS_URL=redis.url)
    site.output("migrate")
    with running(site, "worker", "--queue", "short", "--queue", "models"):
        upload(site, tmp_path / "garden.jsonl", GARDEN)
        wait_until(lambda: previews(site) == len(GARDEN))
        redis.kill()
        upload(site, tmp_path / "bakery.jsonl", BAKERY)
        assert "queued" in states(site, Job.Task.IMPORT)
        redis.start()
        wait_until(lambda: previews(site) == len(GARDEN + BAKERY))


@pytest.mark.parametrize("celery", [False, True])
def test_a_long_fit_starves_no_import_and_is_handed_back_at_a_stop(tmp_path, celery, request):
    redis_url = request.getfixturevalue("redis").url if celery else ""
    site = Installation(tmp_path / "data", REDIS_URL=redis_url)
    site.output("migrate")
    site.output("import_blog", write_jsonl(tmp_path / "garden.jsonl", GARDEN))
    with running(site, "shell", "-v0", "-c", STALL_FITS, stdin=subprocess.PIPE) as staller:
        staller.stdout.readline()
        with running(site, "worker"):
            wait_until(lambda: "running" in states(site, Job.Task.FIT))
            upload(site, tmp_path / "bakery.jsonl", BAKERY)
            wait_until(lambda: states(site, Job.Task.IMPORT) == {"done"})
    unfinished = site.rows("SELECT state, attempts FROM jobs_job WHERE state != 'done'")
    assert set(unfinished) == {("queued", 0)}


@needs_postgresql
def test_two_machines_import_fit_and_generate_through_a_bucket(tmp_path):
    """Each works on what another machine made, and both outlive their connections."""
    with running_s3() as (variables, bucket), ExitStack() as workers:
        site = Installation(tmp_path / "web", **variables)
        site.output("migrate")
        one, two = site.on_machine("one"), site.on_machine("two")
        workers.enter_context(running(one, "worker", "--queue", "short"))
        workers.enter_context(running(two, "worker", "--queue", "models"))
        upload(site, tmp_path / "garden.jsonl", GARDEN)
        wait_until(lambda: previews(site) == len(GARDEN))

        with psycopg.connect(site.environment["DATABASE_URL"]) as database:
            database.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid != pg_backend_pid()"
            )
        upload(site, tmp_path / "bakery.jsonl", BAKERY)
        wait_until(lambda: previews(site) == len(GARDEN + BAKERY), seconds=120)
        wait_until(lambda: not site.rows("SELECT 1 FROM jobs_job WHERE state != 'done'"))

        fitted = site.rows("SELECT count(*) FROM suggestions_modelversion")
        ask = write_jsonl(tmp_path / "ask.jsonl", [BAKERY[6] | {"blog": "bakery"}])
        assert json.loads(site.output("suggest", ask))["tags"][0]["name"] == "Sourdough"
        assert site.rows("SELECT count(*) FROM suggestions_modelversion") == fitted
        assert {stored.key.split("/")[1] for stored in bucket.objects.all()} == {"models"}
    assert not list(tmp_path.glob("web*/uploads/*"))


def test_only_old_uploads_that_no_job_waits_for_are_discarded(blogger, data_dir, monkeypatch):
    wanted, spare = (uploads.save(SimpleUploadedFile("a.xml", b"x")) for _ in range(2))
    enqueue(Job.Task.IMPORT, blogger.pk, upload=wanted)
    uploads.discard_abandoned()
    assert (data_dir / "uploads" / spare).exists()
    monkeypatch.setattr(uploads, "_GRACE", -uploads._GRACE)
    uploads.discard_abandoned()
    assert [folder.name for folder in (data_dir / "uploads").iterdir()] == [wanted]


LIST_ALL = """
from corpus.changes import touch
from corpus.models import Blog
Blog.objects.update(listed=True)
touch(Blog.objects.values_list("pk", flat=True), posts=True)"""


def test_a_worker_indexes_a_listed_blog_before_any_page_asks(tmp_path):
    site = Installation(tmp_path / "data")
    site.output("migrate")
    site.output("import_blog", write_jsonl(tmp_path / "bakery.jsonl", BAKERY))
    site.output("shell", "-c", LIST_ALL)
    assert not site.rows("SELECT 1 FROM discovery_profile")
    with running(site, "worker", "--queue", "short"):
        wait_until(lambda: site.rows("SELECT 1 FROM discovery_profile"))
