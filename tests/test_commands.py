"""The command contract."""

import gzip
import json
from urllib.parse import urlsplit

import psutil
import pytest

from benchmarks.installation import Installation
from suggestions.models import Decision, ModelVersion, Showing
from tagger_site.jobs.queues import QUEUES
from tests.samples import BAKERY, GARDEN
from tests.support import (
    METHODS,
    command,
    import_posts,
    suggested,
    wait_until,
    write_jsonl,
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("site"))
    site.output("migrate")
    return site


def test_import_fit_and_suggest_as_processes(site, tmp_path):
    lines = [one | {"blog": "bäckerei"} for one in BAKERY] + [one | {"blog": "g"} for one in GARDEN]
    packed = tmp_path / "all.jsonl.gz"
    packed.write_bytes(gzip.compress(write_jsonl(tmp_path / "all", lines).read_bytes()))
    assert "bäckerei: 7 added" in site.output("import_blog", packed)
    assert not (site.folder / "models").exists()
    assert "11 public posts" in site.output("fit")
    answers = [json.loads(line) for line in site.output("suggest", packed, "--top", 1).splitlines()]
    assert [one["id"] for one in answers] == [one["id"] for one in lines]
    assert [tag["name"] for tag in answers[6]["tags"]] == ["Sourdough"]


def test_a_commands_help_has_only_its_own_options(site):
    text = site.output("suggest", "--help")
    assert "--top" in text and "--pythonpath" not in text


def test_commands_that_suggest_nothing_load_no_slow_library(site, tmp_path, monkeypatch):
    monkeypatch.setitem(site.environment, "PYTHONPROFILEIMPORTTIME", "1")
    file = write_jsonl(tmp_path / "garden.jsonl", GARDEN)
    for line in (["import_blog", file], ["export_corpus"], ["decide", "-h"], ["write_back", "-h"]):
        loaded = {row.rpartition("| ")[2].strip() for row in site.run(*line).stderr.splitlines()}
        assert "django" in loaded
        assert not loaded & {"scipy", "pydantic", "celery"}, line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import_blog", "missing.xml"], "missing.xml"),
        (["import_blog", "BAD"], "line 2"),
        (["suggest", "BAD"], "line 2"),
        (["suggest", "BAD", "--top", "0"], "--top"),
        (["suggest_blogs", "--method", "magic"], "magic"),
        (["start", "--port", "99999"], "99999"),
    ],
)
def test_bad_input_ends_with_one_line_that_names_the_cause(site, tmp_path, arguments, cause):
    (tmp_path / "bad.jsonl").write_text('{"text": "fine"}\n{"text": \n')
    finished = site.run(*(tmp_path / "bad.jsonl" if one == "BAD" else one for one in arguments))
    assert (finished.returncode > 0, finished.stdout) == (True, "")
    assert cause in finished.stderr.splitlines()[-1]
    assert "Traceback" not in finished.stderr


def test_start_listens_on_loopback_only_and_keeps_a_worker_alive_until_it_is_killed(site):
    server, link = site.start()
    with server:
        try:
            process, port = psutil.Process(server.pid), urlsplit(link).port
            listening = [one.laddr for one in process.net_connections() if one.status == "LISTEN"]
            assert listening == [("127.0.0.1", port)]
            assert "Cannot listen" in site.run("start", "--port", port).stderr
            wait_until(lambda: len(process.children()) == len(QUEUES))
            first = process.children()
            first[0].kill()
            [second] = wait_until(lambda: set(process.children()) - set(first))
        finally:
            server.kill()
    wait_until(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


def test_fit_and_suggest_accept_an_empty_or_untagged_corpus(blogger):
    assert command("suggest_blogs") == []
    import_posts(blogger, "bare", [one | {"tags": []} for one in BAKERY])
    for method in ["socialtagger", "lsa", "autotag"]:
        [line] = command("suggest_blogs", "--method", method)
        assert (line["id"], line["tags"]) == ("bare", [])
        assert line["note"]


@pytest.mark.parametrize("method", METHODS)
def test_suggest_does_not_repeat_given_tags_and_stores_nothing(bakery, method):
    names = suggested(BAKERY[6] | {"blog": "bakery", "tags": ["sourdough"]}, method)
    assert "rye" in names
    assert "Sourdough" not in names
    assert (bakery.posts.count(), ModelVersion.objects.count()) == (7, 1)
    assert not Showing.objects.exists() and not Decision.objects.exists()


@pytest.mark.parametrize("preset", [[], ["--preset", "paper"]])
def test_suggest_blogs_marks_the_blogs_own_tags(bakery, neighbour, preset):
    import_posts(
        neighbour, "bakehouse", [one | {"tags": [*one["tags"], "bread"]} for one in BAKERY]
    )
    import_posts(neighbour, "garden", GARDEN)
    ModelVersion.objects.all().delete()
    lines = command("suggest_blogs", "--method", "lsa", *preset)
    assert [line["id"] for line in lines] == ["bakery", "bakehouse", "garden"]
    own = {tag["name"]: tag["own"] for tag in lines[0]["tags"]}
    assert (own["Sourdough"], own["bread"]) == (True, False)
    assert len(command("suggest_blogs", "--method", "lsa", "--top", 2, *preset)[0]["tags"]) == 2
