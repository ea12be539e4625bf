from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from benchmarks.installation import POSTGRESQL, Installation
from tests.browser.test_keys import FIRST, expect_post, numbered, press, stored
from tests.browser.test_outbox import actions
from tests.faults.machine import small_disk
from tests.faults.test_full_disk import LONG_POSTS
from tests.support import write_jsonl

pytestmark = pytest.mark.skipif(bool(POSTGRESQL), reason="PostgreSQL is on another disk")


@pytest.fixture
def site(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        (disk.folder / "tmp").mkdir()
        site = Installation(disk.folder / "data", TMPDIR=str(disk.folder / "tmp"))
        site.disk, (server, site.link) = disk, site.start()
        with server:
            yield site
            server.terminate()


def test_the_outbox_keeps_a_decision_until_there_is_room(queue, site, tmp_path):
    names, review = numbered(queue), queue.url
    queue.on("dialog", lambda dialog: dialog.accept())
    site.disk.fill()
    press(queue, "1")
    expect(queue.locator("#problem")).to_contain_text("The disk is full. It is kept")

    queue.goto(urljoin(site.link, "/import/"))
    upload = write_jsonl(tmp_path / "long.jsonl", LONG_POSTS)
    queue.locator("input[name=file]").set_input_files(upload)
    queue.locator("form:has(input[name=file])").evaluate("form => form.requestSubmit()")
    expect(queue.locator("#import-error")).to_contain_text("disk is full")

    queue.goto(review)
    expect(queue.locator("#problem")).to_contain_text("Not saved yet")
    expect_post(queue, FIRST, [names[0]])
    assert actions(site) == []
    site.disk.free()
    expect(queue.locator("#problem")).to_be_empty()
    assert stored(queue, site) == {FIRST: [names[0]]}
    assert actions(site) == ["accepted"]
