"""What the blogger changes back in the blog stays so. An old copy of the blog changes nothing."""

import shutil

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.vocabulary import vocabulary
from corpus.writing.pending import pending_edits
from suggestions.asking.scoring import Corpus, Scorer
from suggestions.deciding import batches
from tests.support import command, write_jsonl
from tests.writing.support import choose, contents, run, tags_in
from tests.writing.test_command import killed_after_the_first_file

RYE = "_posts/2024-01-01-rye.md"


@pytest.fixture
def old(blog, folder, tmp_path):
    """A copy of the site from before a write, which adds `bread` and takes `oats` out."""
    copy = shutil.copytree(folder, tmp_path / "old")
    choose(blog, "Rye", "bread")
    choose(blog, "Oats", "oats", "removed")
    run("write_back", "crumb", "--apply")
    return copy


def zipped(folder):
    return shutil.make_archive(folder, "zip", folder)


def restore(copy, folder):
    shutil.copytree(copy, folder, dirs_exist_ok=True)
    return run("import_blog", folder)


def test_tags_that_were_changed_back_stay_so_until_they_are_asked_for(blog, folder, old):
    written = contents(folder)
    assert "changed back" in restore(old, folder)
    assert set(vocabulary(blog)) == {"rye", "js", "oats"}
    assert "3 unchanged" in run("import_blog", folder)
    assert "Nothing to change" in run("write_back", "crumb", "--apply")
    run("write_back", "crumb", "--again", "--apply")
    assert contents(folder) == written


@pytest.mark.parametrize(("button", "waiting"), [("write_again", 2), ("leave_as_it_is", 0)])
def test_the_page_offers_to_write_them_again(signed_in, blog, folder, old, button, waiting):
    restore(old, folder)
    assert "2 tags were changed back" in signed_in.get(reverse("write_back", args=[blog.pk])).text
    assert "changed back" not in signed_in.post(reverse(button, args=[blog.pk]), follow=True).text
    assert len(pending_edits(blog)) == waiting


def test_a_tag_that_was_accepted_anew_and_then_undone_is_not_written_again(blog, folder, old):
    restore(old, folder)
    choose(blog, "Rye", "bread")
    choose(blog, "Rye", "bread", "undone")
    run("write_back", "crumb", "--again", "--apply")
    assert tags_in(folder)["Rye"] == ["rye", "js"]


def test_a_removal_that_was_made_anew_can_still_be_undone(blog, folder, old):
    restore(old, folder)
    choose(blog, "Oats", "oats", "removed")
    run("write_back", "crumb", "--apply")
    choose(blog, "Oats", "oats", "undone")
    run("import_blog", folder)
    run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Oats"] == ["oats"]


def test_a_newer_copy_puts_right_what_an_old_one_did(blog, folder, old):
    new = zipped(folder)
    shutil.rmtree(folder)  # So that there is nothing to compare them with.
    run("import_blog", zipped(old))
    run("import_blog", new)
    assert set(vocabulary(blog)) == {"rye", "js", "bread"}
    assert not pending_edits(blog)


@pytest.mark.parametrize("part", [zipped, lambda old: old / RYE])
def test_an_old_copy_is_not_believed_over_the_folder(blog, old, part):
    assert "older than" in run("import_blog", part(old), "--blog", "crumb")
    assert set(vocabulary(blog)) == {"rye", "js", "bread"}
    assert not pending_edits(blog)


def test_a_copy_from_before_an_undo_is_not_believed(blog, folder, old):
    copy = zipped(folder)
    run("write_back", "crumb", "--undo")
    run("import_blog", copy)
    assert len(pending_edits(blog)) == 2


def test_a_fresh_copy_is_believed(blog, folder, old):
    (folder / RYE).write_text((folder / RYE).read_text().replace("bread", "crust"))
    assert "older than" not in run("import_blog", zipped(folder))
    assert set(vocabulary(blog)) == {"rye", "js", "crust"}


def test_a_site_that_moves_to_an_old_copy_gets_its_tags_there(folder, old):
    run("import_blog", old)
    run("write_back", "crumb", "--apply")
    assert contents(old) == contents(folder)


def test_our_own_export_changes_nothing_back(blog, old, tmp_path):
    blog.posts.update(format="jsonl")
    run("import_blog", write_jsonl(tmp_path / "all.jsonl", command("export_corpus")))
    assert set(vocabulary(blog)) == {"rye", "js", "bread"}


def test_an_import_during_an_undo_does_not_take_it_for_the_bloggers(blog, folder, old, monkeypatch):
    killed_after_the_first_file(monkeypatch, "--undo")
    run("import_blog", folder)
    run("write_back", "crumb", "--undo")
    assert len(pending_edits(blog)) == 2


def test_a_rename_to_a_removed_name_does_not_bring_the_removed_tag_back(blog, folder):
    choose(blog, "Rye", "js", "removed")
    run("write_back", "crumb", "--apply")
    batches.rename(blog, ["rye"], "js", blog.owner)
    run("write_back", "crumb", "--apply")
    assert "changed back" not in run("import_blog", folder)
    assert blog.taggings.get(name="js").removed


def test_a_case_that_the_blogger_changed_stays_through_writes_and_undos(blog, folder):
    def edit(old, new):
        (folder / RYE).write_text((folder / RYE).read_text().replace(old, new))

    edit("js", "JS")
    choose(blog, "Rye", "bread")
    run("write_back", "crumb", "--apply")
    assert not pending_edits(blog)
    edit("rye", "RYE")
    run("write_back", "crumb", "--undo")
    run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Rye"] == ["RYE", "JS", "bread"]


def test_a_removed_tag_that_was_put_back_no_longer_counts_against_it(blog, folder, old):
    restore(old, folder)
    blog.refresh_from_db()
    assert [name for _, name in Scorer(Corpus(), blog).view().wishes.rejections] == ["bread"]


def test_a_preview_with_again_shows_the_tags_and_changes_nothing(blog, folder, old):
    def stored():
        return [list(rows.order_by("pk").values()) for rows in (blog.taggings, blog.writes)]

    restore(old, folder)
    before, shown = stored(), run("write_back", "crumb", "--again")
    assert "+tags: [rye, js, bread]" in shown
    assert "-tags: oats" in shown
    with pytest.raises(CommandError, match="--again"):
        run("write_back", "crumb", "--again", "--undo")
    assert stored() == before


def test_the_page_lists_and_counts_them_in_one_query(signed_in, blog, folder, old, monkeypatch):
    restore(old, folder)
    monkeypatch.setattr("corpus.writing.views.OVERRULED_SHOWN", 1)
    with CaptureQueriesContext(connection) as queries:
        page = signed_in.get(reverse("write_back", args=[blog.pk]))
    assert "2 tags were changed back" in page.text
    assert len(page.context["overruled"]) == 1
    assert sum('"overruled"' in one["sql"].partition("WHERE")[2] for one in queries) == 1
