"""Changes that reach the blog through a patch or a script, so that only imports tell of them."""

import shutil
import subprocess
from datetime import timedelta
from email.utils import format_datetime
from itertools import permutations

import pytest
from django.utils import timezone

from corpus.models import Blog
from corpus.vocabulary import vocabulary
from corpus.writing.pending import pending_edits
from tests.samples import BAKERY, wordpress_export
from tests.support import program
from tests.writing.support import choose, run, tags_in


@pytest.fixture
def bring(blogger, tmp_path):
    """Imports an export of one post, made so many hours ago or, with None, without a date."""
    now = timezone.now()

    def bring(tag, hours):
        export = wordpress_export([BAKERY[0] | {"title": "Rye", "tags": [tag]}])
        if hours is not None:
            made = format_datetime(now - timedelta(hours=hours))
            export = export.replace("<channel>", f"<channel><pubDate>{made}</pubDate>")
        (tmp_path / "export.xml").write_text(export)
        return run("import_blog", tmp_path / "export.xml")

    return bring


@pytest.fixture
def exported(bring):
    """`old` is to give way to `new`."""
    bring("old", 9)
    choose(blog := Blog.objects.get(), "Rye", "new")
    choose(blog, "Rye", "old", "removed")
    return blog


@pytest.mark.parametrize("exports", list(permutations([("old", 9), ("old", 5), ("new", 3)])))
def test_the_latest_export_counts_in_whatever_order_they_come(exported, bring, exports):
    for count, export in enumerate(exports, 1):
        assert "changed back" not in bring(*export)
        assert set(vocabulary(exported)) == {"new"}
        assert bool(pending_edits(exported)) == (("new", 3) not in exports[:count])


def test_only_a_later_export_changes_tags_back_and_an_earlier_leaves_them_so(exported, bring):
    bring("new", 3)
    assert "changed back" in bring("old", 2)
    bring("new", 3)
    assert set(vocabulary(exported)) == {"old"}


def test_an_export_from_a_fast_clock_does_not_outrank_the_next(exported, bring):
    bring("new", -5)
    assert "changed back" in bring("old", -1)


def test_an_export_without_a_date_only_makes_the_changes_wait_again(exported, bring):
    bring("new", 3)
    assert "waiting again" in bring("old", None)
    assert set(vocabulary(exported)) == {"new"}
    assert pending_edits(exported)


def upload(folder, name):
    archive = shutil.make_archive(folder.parent / name, "zip", folder)
    run("import_blog", archive, "--blog", "crumb")
    return archive


def apply_patch(folder):
    line = [program("git"), "apply", "--ignore-whitespace"]
    subprocess.run(line, input=run("write_back", "crumb").encode(), cwd=folder, check=True)


@pytest.mark.parametrize("by_folder", [False, True])
def test_an_old_zip_takes_back_nothing_that_a_patch_brought(blogger, folder, by_folder):
    old = upload(folder, "old")
    choose(blog := Blog.objects.get(), "Rye", "bread")
    choose(blog, "Oats", "oats", "removed")
    apply_patch(folder)
    run("import_blog", folder) if by_folder else upload(folder, "new")
    assert not pending_edits(blog)
    run("import_blog", old)
    assert set(vocabulary(blog)) == {"rye", "js", "bread"}
    assert len(pending_edits(blog)) == (0 if by_folder else 2)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_patch_applies_after_the_line_ends_have_changed(blogger, folder, end):
    upload(folder, "site")
    for title in ("Rye", "Oats", "Salt"):
        choose(Blog.objects.get(), title, "bread")
    for file in folder.rglob("*.md"):
        file.write_text(file.read_text(), newline=end)
    apply_patch(folder)
    assert [tags[-1] for tags in tags_in(folder).values()] == ["bread"] * 3
    upload(folder, "patched")
    assert not pending_edits(Blog.objects.get())
