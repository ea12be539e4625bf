"""The data folder and the backup of each release open whole. Never make a released one again: if a
migration moves or changes a value on purpose, say so in `expected_rows`."""

import json
import shutil

import pytest

from benchmarks.installation import Installation
from tagger_site import __version__
from tests.data.support import RELEASES, laptop, rows_of

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda p: p.name)

# What docs/backup.md says that a restore changes.
RENEWED = {
    "corpus.blog": {"revision", "text_revision", "folder"},
    "writing.connection": {"sealed_secret"},
    "suggestions.modelversion": {"state"},
    "jobs.job": {"state", "message", "finished_at"},
}


def contents(release):
    return json.loads((release / "contents.json").read_bytes())


def expected_rows(release):
    return contents(release)["rows"]


def check(site, release, renewed):
    present = rows_of(site.output("dumpdata", "--all"))
    for model, rows in expected_rows(release).items():
        for key, fields in rows.items():
            for name in fields.keys() - renewed.get(model, set()):
                assert present[model][key][name] == fields[name], (model, key, name)
    exported = map(json.loads, site.output("export_corpus").splitlines())
    for post, stored in zip(exported, contents(release)["posts"], strict=True):
        assert post.items() >= stored.items()
    token = contents(release)["token"]
    site.output("shell", "-c", f"from tests.data.use import use; use({token!r})")


def test_this_release_is_stored():
    assert (RELEASES / __version__).is_dir(), "run: python -m tests.data.make"


@each_release
def test_its_data_folder_opens_whole(release, tmp_path):
    shutil.unpack_archive(release / "data-folder.zip", tmp_path / "data")
    site = laptop(tmp_path / "data")
    site.output("migrate")
    check(site, release, {})


@each_release
def test_its_backup_opens_whole_on_another_site_and_comes_back_to_a_laptop(release, tmp_path):
    site, home = Installation(tmp_path / "site"), laptop(tmp_path / "home")
    assert "1 static site" in site.output("restore", release / "backup.zip")
    site.output("backup", tmp_path / "back.zip")
    check(site, release, RENEWED)
    home.output("restore", tmp_path / "back.zip")
    check(home, release, RENEWED)
