"""On a real file system that has no room left."""

import json
from urllib.error import HTTPError
from uuid import uuid4

import pytest

from benchmarks.installation import POSTGRESQL, Installation
from tagger_site.disk import FULL
from tests.faults.scene import ARRIVALS, FIT, IMPORT, WRITE, WRITE_PAGE, Scene, write_blog
from tests.samples import BAKERY, post
from tests.support import wait_until, write_jsonl
from tests.writing.support import contents

LONG_POSTS = [post(str(n), f"Long {n}", f"word{n} " * 3000) for n in range(150)]  # About 3 MB.


def refusal(request, *arguments):
    with pytest.raises(HTTPError) as raised:
        request(*arguments)
    with raised.value as response:
        assert response.code == 507
        return response.read().decode()


def test_the_disk_fills_during_an_import_a_fit_and_a_write_back(disk, holds, tmp_path):
    """PostgreSQL is on another disk, so there decisions go on and jobs can say that they failed."""
    scene = Scene(disk.folder, holds, TAGWRIGHT_LOG_LEVEL="INFO")
    token, log = uuid4(), tmp_path / "log"
    with log.open("w") as stderr, scene.site.serving(scene.port, stderr=stderr):
        scene.sign_in()
        importing = "reading" if POSTGRESQL else "import"
        scene.catch_three_jobs([importing, "fit", "next-file"])
        disk.fill()
        if POSTGRESQL:
            scene.decide(token)
        else:
            assert json.loads(refusal(scene.decide, token)) == {"detail": FULL}
            assert "waitress" in refusal(scene.upload, LONG_POSTS)  # It never reached Django.
        assert FULL in refusal(scene.upload, LONG_POSTS)
        assert json.loads(scene.page("/health/"))["storage"] == "down"

        for point, task, page in [
            ("next-file", WRITE, WRITE_PAGE),
            (importing, IMPORT, scene.import_page),
            ("fit", FIT, "/activity/"),
        ]:
            disk.fill()  # A job that fails gives some room back.
            holds.release(point)
            wait_until(lambda task=task: f"task={task} failed" in log.read_text())
            disk.fill()
            assert "is full. Free some space" in scene.page(page)
        scene.check_nothing_is_half_done()

        disk.free()
        wait_until(lambda: scene.jobs() == {("failed",)})
        assert FULL in scene.page(scene.import_page)
        assert not scene.half_made_models()
        if not POSTGRESQL:
            scene.decide(token)
        scene.let_time_pass("run_after", "state = 'queued' AND attempts = 0")
        wait_until(lambda: scene.serving_model() != scene.model)
        scene.apply_write()
        scene.upload(ARRIVALS)
        scene.check_all_is_well()
    assert "Traceback" not in log.read_text()


def last_words(site, *arguments):
    """Of a command that must fail, with nothing before them but its progress."""
    finished = site.run(*arguments)
    *progress, cause = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert all(line.replace(" ", "").isalpha() for line in progress), finished.stderr
    return cause.removeprefix("CommandError: ")


def test_commands_end_with_one_line_and_work_once_there_is_room(disk, tmp_path):
    site = Installation(disk.folder / "data")
    if not POSTGRESQL:
        disk.fill()
        assert last_words(site, "migrate") == FULL
        disk.free()
    site.output("migrate")
    site.output("import_blog", write_jsonl(tmp_path / "bakery.jsonl", BAKERY))
    before, long = site.output("export_corpus"), write_jsonl(tmp_path / "long.jsonl", LONG_POSTS)
    # With no room SQLite cannot even be opened. With some, the import stops at a later step.
    for room in (0, 2**20) if POSTGRESQL else (0, 2**20, 5 * 2**20):
        disk.fill(room)
        assert last_words(site, "import_blog", long) == FULL
        disk.free()
    assert site.output("export_corpus") == before
    site.output("import_blog", long)
    disk.fill(2**17)
    assert last_words(site, "fit") == FULL
    assert not list(site.folder.glob("models/*"))
    disk.free()
    assert f"{len(BAKERY + LONG_POSTS)} public posts" in site.output("fit")


def test_a_write_back_stops_when_the_blogs_own_disk_is_full(disk, tmp_path):
    site, blog = Installation(tmp_path / "data"), write_blog(disk.folder / "blog")
    before = contents(blog)
    site.output("migrate")
    site.output("import_blog", blog, "--blog", "bakery")
    ids = [json.loads(line)["id"] for line in site.output("export_corpus").splitlines()]
    accepts = [{"blog": "bakery", "id": one, "tag": "new", "decision": "accept"} for one in ids]
    site.output("decide", write_jsonl(tmp_path / "accepts.jsonl", accepts))
    disk.fill()
    assert "holds your site is full" in last_words(site, "write_back", "bakery", "--apply")
    assert contents(blog) == before
    disk.free()
    assert "Wrote and verified 7 posts" in site.output("write_back", "bakery", "--apply")
    site.output("write_back", "bakery", "--undo")
    assert contents(blog) == before
