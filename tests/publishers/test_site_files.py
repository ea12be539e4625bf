"""Writing in a site's folder, and making a patch for an uploaded one."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from unittest.mock import Mock

import pytest

from corpus.publishers.contract import ChangedError, PostError
from corpus.publishers.files import post_files
from corpus.publishers.files.static_site import CopyPublisher, FolderPublisher, site_in
from tagger_site.errors import UserError
from tests.importers.helpers import page, read, write, write_folder, write_zip
from tests.publishers.site_helpers import live_of, target, target_of

POST = "_posts/2020-05-06-rye.md"
SITE = {"_config.yml": "title: Crumb", POST: page("title: Rye\ntags: [a]")}


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


@pytest.fixture
def site(tmp_path):
    return write_folder(tmp_path / "site", SITE)


def test_an_import_tells_the_folder_and_the_generator(site, tmp_path):
    source, _ = read(tmp_path)
    assert (source.folder, source.generator) == site_in(tmp_path) == (site, "jekyll")
    source, (post,) = read(site / POST)
    assert source.folder / post.path == site / POST
    source, _ = read(write_zip(tmp_path / "site.zip", SITE, "top/"))
    assert (source.folder, source.generator) == (None, "jekyll")
    with pytest.raises(UserError, match="not a folder"):
        site_in(tmp_path / "gone")


def test_a_write_keeps_the_mode_the_owner_and_a_link(site):
    real = (site / POST).rename(site / "real.txt")
    (site / POST).symlink_to(real)
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 1234, 4321)
    before, names = real.stat(), contents(site).keys()
    publisher = FolderPublisher(site, "jekyll")
    live = live_of(publisher, target(POST))
    assert "\n-tags: [a]\n+tags: [a, b]\n" in publisher.show(live, ["a", "b"])
    publisher.write(live, ["a", "b"])
    assert "[a, b]" in real.read_text()
    assert (site / POST).is_symlink()
    assert contents(site).keys() == names
    for key in ("st_mode", "st_uid", "st_gid"):
        assert getattr(real.stat(), key) == getattr(before, key)


def test_an_edit_since_the_reading_is_not_overwritten(site):
    publisher = FolderPublisher(site, "jekyll")
    live = live_of(publisher, target(POST))
    write(site / POST, page("title: Rye\ntags: [z]"))
    before = contents(site)
    with pytest.raises(ChangedError):
        publisher.write(live, ["a", "b"])
    assert contents(site) == before


def test_each_faulty_post_has_its_own_error(site):
    outside = write(site.parent / "outside.md", page())
    (site / "link.md").symlink_to(outside)
    write_folder(site, {"bad.md": "---\n[\n---\n", "now.md": page("title: Oats\ndate: 2021-01-01")})
    rye = read(site)[1][0]
    reasons = {
        "gone.md": "no longer there",
        "../outside.md": "leads out",
        str(outside): "leads out",
        "link.md": "leads out",
        "bad.md": "not valid YAML",
        "now.md": "another post",
        "": "did not come from a file",
    }
    targets = [target(path, rye.title, rye.date) for path in [*reasons, POST]]
    *errors, live = FolderPublisher(site, "jekyll").read(targets)
    assert live.tags == ("a",)
    for error, reason in zip(errors, reasons.values(), strict=True):
        assert isinstance(error, PostError)
        assert reason in str(error)


def test_a_read_only_file_is_refused_in_the_preview_too(site):
    (site / POST).chmod(0o444)
    publisher = FolderPublisher(site, "jekyll")
    for step in (publisher.show, publisher.write):
        with pytest.raises(PostError, match="read-only"):
            step(live_of(publisher, target(POST)), ["b"])


def test_a_killed_write_leaves_the_old_file_and_the_next_clears_up(site):
    before = contents(site)
    script = (
        "import os, sys, pathlib\n"
        "from corpus.publishers.files.static_site import FolderPublisher\n"
        "from tests.publishers.site_helpers import live_of, target\n"
        "os.fsync = lambda _: os._exit(9)\n"
        "publisher = FolderPublisher(pathlib.Path(sys.argv[1]), 'jekyll')\n"
        "publisher.write(live_of(publisher, target(sys.argv[2])), ['b'])"
    )
    assert subprocess.run([sys.executable, "-c", script, site, POST]).returncode == 9
    (litter,) = contents(site).items() - before.items()
    assert litter[0].startswith("_posts/.")
    publisher = FolderPublisher(site, "jekyll")
    publisher.write(live_of(publisher, target(POST)), ["b"])
    assert contents(site).keys() == before.keys()
    assert read(site)[1][0].tags == ("b",)


@pytest.mark.parametrize(
    ("files", "tags"),
    [
        ({"pelicanconf.py": "DEFAULT_METADATA = {'tags': 'x, y'}"}, ("x", "y")),
        ({".eleventy.js": "", "content/content.json": '{"tags": "x"}'}, ()),
        (
            {".eleventy.js": "c.setDataDeepMerge(false)", "content/content.json": '{"tags": "x"}'},
            ("x",),
        ),
    ],
)
def test_inherited_tags_count_only_where_a_key_would_replace_them(tmp_path, files, tags):
    write_folder(tmp_path, files | {"content/rye.md": page()})
    assert live_of(FolderPublisher(*site_in(tmp_path)), target("content/rye.md")).tags == tags


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ("base_url = 'https://crumb.example'", "Zola would fail"),
        ("[[cascade]]\ntags = ['x']\n_target.environment = 'production'", "site's settings"),
    ],
)
def test_a_first_tag_that_could_harm_the_site_is_refused(tmp_path, config, reason):
    write_folder(tmp_path, {"config.toml": config, "content/rye.md": "+++\n+++\nDense."})
    publisher = FolderPublisher(*site_in(tmp_path))
    with pytest.raises(PostError, match=reason):
        publisher.show(live_of(publisher, target("content/rye.md")), ["a"])


def test_a_copy_keeps_the_inherited_tags_that_it_is_told_of():
    publisher = CopyPublisher(lambda _: page().encode(), "jekyll", {POST: ["x"]})
    assert live_of(publisher, target(POST)).tags == ("x",)


@pytest.mark.parametrize("command", [["git", "apply"], ["patch", "-p1"]])
def test_the_patch_and_the_zip_give_what_a_write_in_place_does(tmp_path, command):
    if not (shutil.which(command[0]) and shutil.which("git")):
        pytest.skip(f"{command[0]} or git is not installed")
    files = {
        "posts/crlf.md": "\ufeff" + page(body="Line\n" * 99).replace("\n", "\r\n"),
        "posts/two words/café 🍞.md": "---\ntags: [a]\n---",
        'posts/"é" \\.md': "\ufeffNo front matter\r\n\x0c",
        "posts/end.md": "Title: Rye",
        "posts/mac.md": page().replace("\n", "\r"),
        "posts/same.md": page("tags: [a, é]"),
    }
    direct, patched = (write_folder(tmp_path / name, files) for name in ("direct", "repo/site"))
    subprocess.run(["git", "init", "-q", patched.parent], check=True)
    targets = list(map(target_of, read(direct)[1]))
    copies = CopyPublisher(lambda each: files[each.path].encode(), "")
    for publisher in (copies, FolderPublisher(direct, "")):
        for live in publisher.read(targets):
            publisher.write(live, ["a", "é"])
        assert [live.tags for live in publisher.read(targets)] == [("a", "é")] * len(files)
    subprocess.run(command, input=copies.patch(), cwd=patched, check=True)
    expected = contents(direct)
    assert contents(patched) == expected
    del expected["posts/same.md"]
    with zipfile.ZipFile(io.BytesIO(copies.archive())) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == expected


def test_a_write_parses_each_content_once_but_reads_back_from_the_disk(site, monkeypatch):
    parse = Mock(wraps=post_files.read_post)
    monkeypatch.setattr(post_files, "read_post", parse)
    publisher = FolderPublisher(site, "jekyll")
    publisher.write(live_of(publisher, target(POST)), ["a", "b"])
    assert (live_of(publisher, target(POST)).tags, parse.call_count) == (("a", "b"), 2)
    (site / POST).write_text(page("title: Rye\ntags: [c]"))
    assert live_of(publisher, target(POST)).tags == ("c",)
