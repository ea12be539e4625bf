"""What must hold on SQLite and PostgreSQL alike."""

import os
import secrets

import psycopg
import pytest
from django.core.files.base import ContentFile
from django.db import connection

from benchmarks.installation import POSTGRESQL, Installation
from corpus.importing.keys import site_key
from corpus.models import Blog, Post
from corpus.reading import NEWEST_FIRST
from tagger_site.buckets import Bucket
from tagger_site.database import has_outgrown_statistics
from tagger_site.jobs.models import Job
from tagger_site.locks import lock
from tagger_site.parallel import parallel_map
from tests.hosting.servers import needs_postgresql, running, running_s3
from tests.hosting.test_concurrency import posts
from tests.samples import post
from tests.support import import_posts

HOLD = """
import time
from tagger_site.locks import lock
with lock("fit", timeout={}):
    print("held", flush=True)
    time.sleep({})"""


def test_a_lock_excludes_others_until_its_holder_is_killed(tmp_path):
    site = Installation(tmp_path / "data")
    other = site.on_machine("other") if "DATABASE_URL" in site.environment else site
    with running(site, "shell", "-v0", "-c", HOLD.format(0, 120)) as holder:
        assert holder.stdout.readline() == "held\n"
        assert "Timeout" in other.run("shell", "-c", HOLD.format(0.1, 0)).stderr
        holder.kill()
    assert "held" in other.output("shell", "-c", HOLD.format(30, 0))


def test_a_lock_outlasts_its_holders_connection_and_is_free_at_once_after(transactional_db):
    with lock("fit"):
        connection.close()
        with pytest.raises(TimeoutError), lock("fit", timeout=0):
            pass
        with lock("another", timeout=0):
            pass
    with lock("fit", timeout=0):
        pass


def test_nul_and_half_a_surrogate_pair_cause_no_error(bakery, signed_in):
    for page in ("posts/", "by-tag/", "history/"):
        found = signed_in.get(f"/blogs/{bakery.pk}/{page}", {"q": "a\0b", "tag": "\0"}, follow=True)
        assert found.status_code == 200
    kept = ["\\u0000", "\U0001f35e", "\\"]
    job = Job.objects.create(task="x", message="a\0b", result=[*kept, "\\\0\ud83c"])
    job.refresh_from_db()
    assert (len(job.message), job.result[:3], len(job.result[3])) == (3, kept, 3)


def test_ids_paths_and_sites_too_long_for_an_index_are_kept_apart(blogger):
    long = secrets.token_urlsafe(6000)
    lines = [post(long + end, end, "text", []) for end in "ab"]
    lines += [{"title": end, "text": "other", "path": long + end} for end in "cd"]
    for _ in range(2):
        blog = import_posts(blogger, "long", lines)
        assert sorted(blog.posts.live().values_list("title", flat=True)) == list("abcd")
    Blog.objects.update(site=site_key(f"https://example.org/{long}"))


def test_text_with_tabs_and_backslashes_is_stored_as_it_is(blogger):
    text = "a\tb\\N\n\\.\n\r\\x00 %s"
    blog = import_posts(blogger, "odd", [{"title": "\\N", "text": text, "categories": ['"\\']}])
    stored = blog.posts.get()
    assert (stored.title, stored.text, stored.categories) == ("\\N", text, ['"\\'])


def test_search_folds_every_script_and_undated_posts_come_last(blogger, signed_in):
    lines = [{"title": "ÉTÉ (1+1)", "text": "a"}, {"title": "b", "text": "b", "date": "2020-01-01"}]
    blog = import_posts(blogger, "mixed", lines)
    assert "ÉTÉ" in signed_in.get(f"/blogs/{blog.pk}/posts/", {"q": "été (1+"}).text
    assert Post.objects.order_by(NEWEST_FIRST).first().title == "b"


@needs_postgresql
def test_the_planner_knows_of_a_large_import_at_once(blogger):
    import_posts(blogger, "long", posts("long"))
    assert not has_outgrown_statistics(Post)
    assert "rows=1200 " in Post.objects.all().explain()


@needs_postgresql
def test_a_database_that_knows_only_ascii_letters_is_refused(tmp_path):
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        name = f"ascii_{secrets.token_hex(4)}"
        server.execute(f"CREATE DATABASE {name} TEMPLATE template0 LOCALE 'C' LOCALE_PROVIDER libc")
    site = Installation(tmp_path, DATABASE_URL=f"{POSTGRESQL.rpartition('/')[0]}/{name}")
    assert "createdb" in site.run("migrate").stderr


def test_forked_processes_open_connections_of_their_own(bakery, monkeypatch):
    with running_s3() as (variables, bucket):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        storage = Bucket(bucket_name=bucket.name)
        storage.save("file", ContentFile(b"content"))
        parent, inherited = os.getpid(), storage.bucket

        def read(_):
            own = os.getpid() == parent or storage.bucket is not inherited
            return own, storage.open("file").read(), Post.objects.count()

        assert list(parallel_map(read, range(4))) == [(True, b"content", 7)] * 4
    assert Post.objects.count() == 7
