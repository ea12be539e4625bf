"""Changes that reach the blog through a patch or a script, so that only imports tell of them."""

import shutil
import subprocess
from datetime import timedelta
from email.utils import format_datetime
from itertools import permutations

import pytest
from django.urls import reverse
from django.utils import timezone

from corpus.models import Blog
from corpus.vocabulary import vocabulary
from corpus.writing import previews
from corpus.writing.edits import Edit
from corpus.writing.pending import pending_edits
from suggestions.deciding import batches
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


def apply_patch(folder, patch=None):
    line = [program("git"), "apply", "--ignore-whitespace"]
    subprocess.run(
        line, input=(patch or run("write_back", "crumb")).encode(), cwd=folder, check=True
    )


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


def change(blog):
    """A removal, an accept and a merge. Gives what takes them back."""
    choose(blog, "Oats", "oats", "removed")
    choose(blog, "Rye", "bread")
    merge = batches.rename(blog, ["js"], "JavaScript", blog.owner)

    def take_back():
        batches.undo(merge, blog.owner)
        choose(blog, "Rye", "bread", "undone")
        choose(blog, "Oats", "oats")

    return take_back


@pytest.mark.parametrize("imported_between", [False, True])
def test_what_is_taken_back_before_the_import_is_reversed_by_the_next_patch(
    blogger, folder, imported_between
):
    before, old = tags_in(folder), upload(folder, "site")
    take_back = change(blog := Blog.objects.get())
    apply_patch(folder)
    if imported_between:
        run("import_blog", old, "--blog", "crumb")
    take_back()
    upload(folder, "patched")
    assert set(vocabulary(blog)) == {"rye", "js", "oats"}
    apply_patch(folder)
    assert tags_in(folder) == before
    upload(folder, "reversed")
    assert not pending_edits(blog)


def test_a_patch_that_was_never_applied_does_not_claim_later_edits(blogger, folder):
    upload(folder, "site")
    take_back = change(blog := Blog.objects.get())
    patch = run("write_back", "crumb")
    take_back()
    upload(folder, "unpatched")
    apply_patch(folder, patch)  # As the blogger might by hand, much later.
    upload(folder, "edited")
    assert set(vocabulary(blog)) == {"rye", "javascript", "bread"}
    assert not pending_edits(blog)


def test_the_pages_patch_is_remembered(client, folder, blogger):
    upload(folder, "site")
    take_back = change(blog := Blog.objects.get())
    client.force_login(blog.owner)
    previews.preview(blog, lambda *_: None)
    apply_patch(folder, client.get(reverse("write_patch", args=[blog.pk])).getvalue().decode())
    take_back()
    upload(folder, "patched")
    assert set(vocabulary(blog)) == {"rye", "js", "oats"}


def test_the_wp_cli_script_is_remembered(client, exported, bring):
    client.force_login(exported.owner)
    assert b"new" in client.get(reverse("write_script", args=[exported.pk])).getvalue()
    choose(exported, "Rye", "new", "undone")
    choose(exported, "Rye", "old")
    bring("new", -1)
    assert set(vocabulary(exported)) == {"old"}
    assert list(pending_edits(exported).values()) == [Edit(add=["old"], remove=["new"])]
