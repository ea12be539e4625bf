"""Faults that need no disk of their own, so that they are tested on every machine."""

import shutil
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection, transaction

from benchmarks.installation import MANAGE, POSTGRESQL, Installation
from corpus import uploads
from corpus.importing import turns
from corpus.models import Post
from corpus.publishers.files.disk import Disk
from suggestions.fitting import model_files, training
from tagger_site import disk
from tagger_site.__main__ import main
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.faults.scene import ARRIVALS
from tests.samples import BAKERY, wordpress_export
from tests.support import import_posts, write_jsonl
from tests.test_upload import upload

needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def run_out_of_room(*_, **__):
    """With the database's own error."""
    with connection.cursor() as cursor:
        if POSTGRESQL:
            cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            cursor.execute("UPDATE auth_user SET password = zeroblob(100000000)")
        finally:
            cursor.execute("PRAGMA max_page_count = 1073741823")


def test_an_import_that_fills_the_database_is_not_tried_again(signed_in, data_dir, monkeypatch):
    monkeypatch.setattr("corpus.importing.staging.Stage.publish", run_out_of_room)
    upload(signed_in, "site.xml", wordpress_export(ARRIVALS[1:]))
    run_due_jobs()
    assert Job.objects.values_list("state", "attempts", "message").get() == ("failed", 1, disk.FULL)
    assert not list(data_dir.glob("uploads/*"))
    assert not Post.objects.live().exists()
    turns.sweep_abandoned()
    assert not Post.objects.exists()


def test_an_import_that_shows_is_not_called_failed_for_want_of_a_sweep(blogger, monkeypatch):
    monkeypatch.setattr(turns, "_delete", run_out_of_room)
    assert import_posts(blogger, "bakery", BAKERY).posts.live().count() == len(BAKERY)


def test_a_page_and_a_script_each_learn_of_a_full_disk(signed_in, monkeypatch):
    signed_in.raise_request_exception = False
    monkeypatch.setattr("corpus.views.enqueue", run_out_of_room)
    page, script = (signed_in.post("/demo/", HTTP_ACCEPT=kind) for kind in ("text/html", "*/*"))
    assert (page.status_code, script.status_code) == (507, 507)
    assert "That was not saved" in page.text
    assert script.json() == {"detail": disk.FULL}


def test_a_full_disk_is_seen_behind_the_rollback_that_it_broke(blogger):
    with pytest.raises(OperationalError, check=disk.is_full), transaction.atomic():
        transaction.atomic(run_out_of_room)()


def test_other_errors_of_the_database_are_no_full_disk(transactional_db):
    with pytest.raises(OperationalError) as raised, connection.cursor() as cursor:
        cursor.execute("DO $$ BEGIN RAISE out_of_memory; END $$")
    assert not disk.is_full(raised.value)


@needs_full_device
def test_an_upload_that_does_not_fit_leaves_no_part(data_dir, monkeypatch):
    def chunks(*_):
        yield b"the start"
        with open("/dev/full", "wb") as full:  # noqa: PTH123
            full.write(b"the rest")

    monkeypatch.setattr(SimpleUploadedFile, "chunks", chunks)
    with pytest.raises(OSError, check=disk.is_full):
        uploads.save(SimpleUploadedFile("site.xml", b""))
    assert not list(data_dir.glob("uploads/*"))


@needs_full_device
def test_output_to_a_full_disk_ends_with_one_line(tmp_path):
    site = Installation(tmp_path / "data", PYTHONUNBUFFERED="")
    site.output("migrate")
    for posts in (BAKERY, ARRIVALS):  # Less than Python's buffer holds, and more.
        site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", posts))
        with open("/dev/full", "w") as full:  # noqa: PTH123
            line = [sys.executable, MANAGE, "export_corpus"]
            ended = subprocess.run(line, env=site.environment, stdout=full, stderr=subprocess.PIPE)
        assert ended.stderr == b"CommandError: The disk that the output goes to is full.\n"
        assert ended.returncode == 1


@pytest.mark.parametrize("error", [MemoryError, BrokenProcessPool])
def test_a_command_that_lacks_memory_says_so(transactional_db, monkeypatch, error):
    def fail():
        raise error

    monkeypatch.setattr(training, "arrange", fail)
    monkeypatch.setattr(sys, "argv", ["tagwright", "fit"])
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # To be put back afterwards.
    with pytest.raises(SystemExit, match="memory"):
        main()


def test_another_machine_clears_half_a_model_from_a_shared_folder(data_dir, settings, tmp_path):
    def crash(_, folder):
        (folder / "model.npy").touch()
        shutil.copytree(data_dir / "models", tmp_path / "models")
        raise MemoryError

    with patch.object(model_files.storage, "save", crash), pytest.raises(MemoryError):
        model_files.save(model_files.UNFITTED, 1)
    settings.MEDIA_ROOT = tmp_path
    model_files.remove(lambda _: True)
    assert not list(tmp_path.glob("models/*"))


def test_what_a_killed_write_staged_goes_even_if_nothing_more_is_written(tmp_path):
    for name in ("post.md", ".tagwright-12345678~"):
        (tmp_path / name).write_text("text")
    Disk(tmp_path, stage_at_top=False).read("post.md")
    assert [file.name for file in tmp_path.iterdir()] == ["post.md"]
