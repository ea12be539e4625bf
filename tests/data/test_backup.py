import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import connection

from benchmarks.installation import Installation
from corpus.importing.destination import Destination
from corpus.importing.turns import turn_to_import
from corpus.models import Blog, Post
from suggestions.api import tokens
from suggestions.fitting.versions import current_versions
from suggestions.models import Decision
from tagger_site.backup import archive, rows, transactions
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue
from tagger_site.jobs.runner import run_due_jobs
from tests.data.support import laptop, repack, rows_of
from tests.hosting.servers import needs_postgresql
from tests.samples import BAKERY, GARDEN, write_markdown
from tests.support import import_path, import_posts, offers, post_url
from tests.writing.support import choose, run


@pytest.fixture
def saved(bakery, tmp_path):
    run("backup", tmp_path / "saved.zip")
    return tmp_path / "saved.zip"


def everything():
    return rows_of(run("dumpdata", "--all"))


def elsewhere(work):
    """On another connection to the database."""

    def alone():
        with closing(connection):
            return work()

    with ThreadPoolExecutor() as pool:
        return pool.submit(alone).result()


def with_manifest(**changes):
    def change(name, content):
        return json.dumps(json.loads(content) | changes) if name == archive.MANIFEST else content

    return change


def test_a_backup_is_private_and_has_every_table_but_sessions_and_workers(saved):
    assert os.name != "posix" or saved.stat().st_mode & 0o777 == 0o600
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    with ZipFile(saved) as file:
        stored = {name.removesuffix(".jsonl") for name in file.namelist()}
    assert tables - stored == {"django_session", "jobs_worker"}


def test_a_backup_overwrites_nothing_and_a_failed_one_leaves_nothing(saved, monkeypatch):
    before = saved.read_bytes()
    with pytest.raises(CommandError, match="already there"):
        run("backup", saved)
    with pytest.raises(CommandError, match="Cannot write"):
        run("backup", saved.parent / "missing" / "new.zip")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(rows, "dump", interrupt)
    with pytest.raises(CommandError, match="Interrupted"):
        run("backup", saved.with_name("new.zip"))
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [before]


def test_a_backup_shows_one_moment_and_holds_no_writer_up(bakery, tmp_path, monkeypatch):
    dump = rows.dump

    def dump_beside_writers(table, keys):
        if table._meta.db_table == "corpus_blog":
            elsewhere(lambda: choose(bakery, BAKERY[0]["title"], "Later"))
        if table._meta.db_table == "corpus_tagging":
            elsewhere(lambda: import_posts(bakery.owner, "garden", GARDEN))
        return dump(table, keys)

    monkeypatch.setattr(rows, "dump", dump_beside_writers)
    run("backup", tmp_path / "live.zip")
    assert (Post.objects.count(), Decision.objects.count()) == (11, 1)
    run("restore", tmp_path / "live.zip", "--replace")
    assert (Post.objects.count(), Decision.objects.count()) == (7, 0)


def test_a_running_site_forgets_what_came_after_the_backup(saved, bakery, signed_in):
    untagged = post_url(bakery, "7")
    choose(bakery, BAKERY[0]["title"], "Zymurgy")
    assert "Zymurgy" in offers(signed_in, untagged)["autotag"]
    later = import_posts(bakery.owner, "garden", GARDEN).pk
    with pytest.raises(CommandError, match="--replace"):
        run("restore", saved)

    assert "Restored 1 blog and 7 posts" in run("restore", saved, "--replace")
    assert signed_in.get(untagged).status_code == 302
    signed_in.force_login(bakery.owner)
    assert "Sourdough" in offers(signed_in, untagged)["best"]
    assert "Zymurgy" not in signed_in.get(untagged).text
    assert not current_versions()
    run_due_jobs()
    assert current_versions().get().posts == 7
    assert import_posts(bakery.owner, "another", GARDEN).pk > later


def test_a_token_that_was_revoked_since_the_backup_stays_revoked(blogger, tmp_path):
    kept, leaked = (tokens.make(blogger, name) for name in ("kept", "leaked"))
    run("backup", tmp_path / "saved.zip")
    blogger.api_tokens.get(name="leaked").delete()
    run("restore", tmp_path / "saved.zip", "--replace")
    assert (tokens.owner_of(kept), tokens.owner_of(leaked)) == (blogger, None)


def test_unfinished_jobs_fail_but_an_erasure_goes_on(blogger, tmp_path):
    write, erase = (enqueue(task, blogger.pk) for task in (Job.Task.WRITE, Job.Task.ERASE))
    Job.objects.update(state=Job.State.RUNNING, heartbeat="2020-01-01T00:00Z")
    run("backup", tmp_path / "saved.zip")
    run("restore", tmp_path / "saved.zip", "--replace")
    assert dict(Job.objects.values_list("pk", "state")) == {write.pk: "failed", erase.pk: "queued"}


def test_a_folder_is_kept_only_by_the_installation_that_named_it(blogger, tmp_path, monkeypatch):
    import_path(folder := write_markdown(tmp_path / "site", BAKERY), Destination(blogger))
    run("backup", tmp_path / "saved.zip")
    run("restore", tmp_path / "saved.zip", "--replace")
    assert Blog.objects.get().folder == str(folder)
    monkeypatch.setattr("socket.gethostname", lambda: "another")
    assert "1 static site" in run("restore", tmp_path / "saved.zip", "--replace")
    assert Blog.objects.get().folder == ""


def test_a_restore_waits_for_jobs_and_commands(saved, blogger, monkeypatch):
    monkeypatch.setattr(transactions, "PATIENCE", 0)
    with turn_to_import(blogger.pk), pytest.raises(CommandError, match="still at work"):
        run("restore", saved, "--replace")
    Job.objects.create(task=Job.Task.GENERATE, state=Job.State.RUNNING)
    with pytest.raises(CommandError, match="still at work"):
        run("restore", saved, "--replace")
    monkeypatch.undo()
    threading.Timer(0.5, elsewhere, [lambda: Job.objects.update(state=Job.State.DONE)]).start()
    assert "Restored" in run("restore", saved, "--replace")


def test_a_bad_file_is_refused_in_one_line_and_nothing_is_lost(saved, bakery, tmp_path):
    import_posts(bakery.owner, "garden", GARDEN)
    before, whole, bad = everything(), saved.read_bytes(), tmp_path / "bad.zip"

    def refused(cause):
        with pytest.raises(CommandError, match=cause) as refusal:
            run("restore", bad, "--replace")
        assert "\n" not in str(refusal.value)
        assert everything() == before

    refused("Cannot read")
    text = whole.index(b"corpus_body.jsonl") + 100
    for content, cause in [
        (b"", "not a file that"),
        (b'{"text": "A post"}', "not a file that"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-1], "cut short"),
        (whole[:text] + bytes(8) + whole[text + 8 :], "damaged"),
    ]:
        bad.write_bytes(content)
        refused(cause)
    for change, cause in [
        (with_manifest(format=archive.FORMAT + 1, version="9.0", columns=0), r"newer .*9\.0"),
        (with_manifest(migrations=[["corpus", "9999_later"]]), "newer"),
        (with_manifest(migrations=[]), "damaged"),
        (lambda name, content: None if name == "corpus_tag.jsonl" else content, "damaged"),
        (lambda name, content: b"" if name == "corpus_tag.jsonl" else content, "bad row"),
        (
            lambda name, content: b"[1]" if name == "jobs_job.jsonl" else content,
            "jobs_job has a bad row",
        ),
    ]:
        repack(saved, bad, change)
        refused(cause)


def test_an_older_schema_is_saved_as_it_is_and_migrated_when_restored(transactional_db, tmp_path):
    old = Installation(tmp_path / "old")
    assert "no data" in old.run("backup", tmp_path / "old.zip").stderr
    old.output("migrate", "corpus", "0001")
    old.rows("INSERT INTO corpus_tag (id, key) VALUES (41, 'rye') RETURNING id")
    old.output("backup", tmp_path / "old.zip")
    run("restore", tmp_path / "old.zip")
    assert everything()["corpus.tag"]["41"]["banned"] is False
    run("migrate", "--check")


def test_a_broken_database_is_named_in_one_line(tmp_path):
    (tmp_path / "tagwright.sqlite3").write_text("Not a database. " * 100)
    [line] = laptop(tmp_path).run("backup", tmp_path / "saved.zip").stderr.splitlines()
    assert "restore a backup" in line


@needs_postgresql
def test_text_that_only_sqlite_holds_arrives_with_a_mark(saved, tmp_path):
    def with_nul(name, content):
        return content.replace(b'"bakery"', rb'"bak\u0000ery"')

    run("restore", repack(saved, tmp_path / "nul.zip", with_nul), "--replace")
    assert Blog.objects.get().name == "bak\ufffdery"
