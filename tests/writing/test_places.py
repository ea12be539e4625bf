"""Sites that are moved, or imported in part, and writes that life gets in the way of."""

import shutil
import subprocess

import pytest
from django.core.management import CommandError
from django.urls import reverse

from corpus.models import Blog
from corpus.publishers.files.static_site import FolderPublisher
from corpus.writing import previews, runs
from suggestions.downloads.tag_pages import tag_pages
from tests.support import program
from tests.writing.support import choose, contents, run, tags_in

RYE, SALT = "_posts/2024-01-01-rye.md", "_posts/2024-03-01-salt.md"


def write(blog, title, name):
    choose(blog, title, name)
    return run("write_back", "crumb", "--apply")


def test_a_write_is_undone_in_a_moved_folder_but_not_in_a_copy(blog, folder, tmp_path):
    before = contents(folder)
    assert str(folder) in write(blog, "Rye", "bread")
    run("import_blog", copy := shutil.copytree(folder, tmp_path / "copy"))
    with pytest.raises(CommandError, match="That write was for"):
        run("write_back", "crumb", "--undo")
    shutil.rmtree(folder)
    run("write_back", "crumb", "--undo")
    assert contents(copy) == before


def test_a_deleted_post_does_not_bar_undoing_earlier_writes(blog, folder):
    write(blog, "Rye", "bread")
    write(blog, "Salt", "salt")
    (folder / SALT).unlink()
    run("import_blog", folder)
    run("write_back", "crumb", "--undo")
    assert tags_in(folder)["Rye"] == ["rye", "js"]


@pytest.mark.parametrize("part", ["_posts", SALT])
def test_posts_imported_without_their_site_keep_what_they_inherit(blogger, folder, part):
    (folder / "_config.yml").write_text("defaults:\n- scope: {path: ''}\n  values: {tags: [misc]}")
    before = contents(folder)
    run("import_blog", folder / part, "--blog", "crumb")
    write(Blog.objects.get(), "Salt", "salt")
    assert tags_in(folder)["Salt"] == ["misc", "salt"]
    run("write_back", "crumb", "--undo")
    assert contents(folder) == before


def test_posts_imported_without_their_site_are_written_as_its_generator_reads(blogger, tmp_path):
    (posts := tmp_path / "site/content/blog").mkdir(parents=True)
    (tmp_path / "site/zola.toml").write_text('taxonomies = [{name = "tags"}]')
    (posts / "salt.md").write_text('+++\ntitle = "Salt"\n+++\nA pinch.\n')
    run("import_blog", posts, "--blog", "crumb")
    write(Blog.objects.get(), "Salt", "salt")
    assert "taxonomies" in (posts / "salt.md").read_text()


def test_a_file_imported_alone_keeps_its_place_in_the_site(blog, folder, tmp_path):
    (new := folder / "_posts/2024-04-01-malt.md").write_text("---\ntitle: Malt\n---\nSweet.\n")
    for file in (new, folder / RYE, shutil.copy(folder / SALT, tmp_path)):
        run("import_blog", file, "--blog", "crumb")
    for title in ("Malt", "Rye", "Salt"):
        write(blog, title, "bread")
        assert tags_in(folder)[title][-1] == "bread"


def test_the_patch_for_a_zip_of_posts_alone_applies_in_the_root(blogger, folder, tmp_path):
    archive = shutil.make_archive(tmp_path / "posts", "zip", folder, "_posts")
    run("import_blog", archive, "--blog", "crumb")
    choose(blog := Blog.objects.get(), "Oats", "bread")
    patch = run("write_back", "crumb").encode()
    subprocess.run([program("git"), "apply"], input=patch, cwd=folder, check=True)
    choose(blog, "Oats", "malt")
    run("write_back", "crumb", "--apply", "--folder", folder)
    assert tags_in(folder)["Oats"] == ["oats", "bread", "malt"]


def test_finishing_a_write_leaves_out_an_accept_that_was_undone_since(blog, folder, monkeypatch):
    def stop(*_):
        raise SystemExit

    choose(blog, "Rye", "bread")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(FolderPublisher, "write", stop)
        write(blog, "Salt", "salt")
    choose(blog, "Rye", "bread", "undone")
    runs.apply(Blog.objects.get().writes.get(), lambda *_: None)
    assert tags_in(folder) == {"Rye": ["rye", "js"], "Oats": ["oats"], "Salt": ["salt"]}


def test_the_page_shows_the_last_thing_that_happened(blog, signed_in):
    url = reverse("write_back", args=[blog.pk])
    write(blog, "Rye", "bread")
    choose(blog, "Salt", "salt")
    previews.preview(blog, lambda *_: None)
    run("write_back", "crumb", "--undo")
    assert "taken back in 1 post" in signed_in.get(url).text


@pytest.mark.parametrize(("generator", "path"), [("hexo", "/tags/Tea/"), ("hugo", "/tags/tea/")])
def test_tag_pages_follow_the_generator_and_not_the_folders(blog, generator, path):
    blog.generator = generator
    assert tag_pages(blog).path("Tea") == path


@pytest.mark.parametrize("part", ["_posts", SALT])
def test_posts_imported_without_their_site_stay_as_hidden_as_it_makes_them(blogger, folder, part):
    (folder / "_config.yml").write_text(
        f"defaults:\n- scope: {{path: {SALT}}}\n  values: {{published: false}}"
    )
    run("import_blog", folder / part)
    drafts = Blog.objects.get().posts.filter(draft=True)
    assert [post.title for post in drafts] == ["Salt"]


@pytest.mark.parametrize("name", ["back\\slash", 'a "b"\tc', "料理 "])
def test_the_patch_for_a_zip_names_each_file_as_it_is(blogger, folder, tmp_path, name):
    (folder / "_posts/2024-02-01-oats.md").rename(file := folder / f"_posts/2024-02-01-{name}.md")
    run("import_blog", shutil.make_archive(tmp_path / "site", "zip", folder), "--blog", "crumb")
    choose(Blog.objects.get(), "Oats", "bread")
    patch = run("write_back", "crumb").encode()
    subprocess.run([program("git"), "apply"], input=patch, cwd=folder, check=True)
    assert b"tags: oats bread\r\n" in file.read_bytes()
