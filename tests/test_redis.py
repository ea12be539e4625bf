import sqlite3
import subprocess
from contextlib import closing

import pytest
from redis import Redis

from benchmarks.installation import Installation, free_port
from tests.samples import BAKERY
from tests.support import program, wait_until, write_jsonl


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    line = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        next(text for text in server.stdout if "Ready to accept" in text)
        yield f"redis://127.0.0.1:{port}/0"
        server.terminate()


def imported(tmp_path, redis_url):
    site = Installation(tmp_path / "data", REDIS_URL=redis_url)
    site.output("migrate")
    site.output("import_blog", write_jsonl(tmp_path / "bakery.jsonl", BAKERY))
    return site


def rows(site, query):
    with closing(sqlite3.connect(site.folder / "tagwright.sqlite3", timeout=20)) as database:
        return database.execute(query).fetchall()


def test_a_fit_runs_through_redis_and_a_celery_worker(tmp_path, redis_url):
    site = imported(tmp_path, redis_url)
    assert Redis.from_url(redis_url).llen("celery") == 1
    with site.spawn("worker") as worker:
        try:
            wait_until(lambda: rows(site, "SELECT state FROM jobs_job") == [("done",)] * 2)
        finally:
            worker.terminate()
    assert Redis.from_url(redis_url).llen("celery") == 0
    assert rows(site, "SELECT state, posts FROM suggestions_modelversion") == [("current", 7)]
    assert rows(site, "SELECT count(*) FROM suggestions_preview") == [(7,)]


def test_a_job_waits_in_the_database_while_redis_is_down(tmp_path):
    site = imported(tmp_path, f"redis://127.0.0.1:{free_port()}/0")
    assert rows(site, "SELECT state FROM jobs_job") == [("queued",)]
