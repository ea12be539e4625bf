import contextlib
import io
import re
import sqlite3
from pathlib import Path

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from corpus.models import Blog, Tagging
from suggestions.api import tokens
from suggestions.deciding import batches
from suggestions.deciding.subjects import Subject
from suggestions.discovery import reader_tags
from suggestions.discovery.upkeep import catch_up
from suggestions.experiments.models import Run
from suggestions.fitting import training
from suggestions.models import Decision, ModelVersion
from suggestions.people.erasure import closing, removal
from tagger_site.database import on_postgresql
from tagger_site.jobs.claims import Stopped
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.people.support import act, client_of, join
from tests.samples import BAKERY, GARDEN, post
from tests.support import METHODS, decide, import_posts, post_url, send, suggested

PLANTED = re.compile(rb"zyx[a-z]+", re.IGNORECASE)


def in_tables():
    found = {}
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - {"django_session"}:
            cursor.execute(f'SELECT * FROM "{table}"')
            values = (value for row in cursor.fetchall() for value in row)
            if words := PLANTED.findall(repr(list(values)).encode()):
                found[table] = set(words)
    return found


def in_files(data_dir):
    files = [path for path in data_dir.rglob("*") if path.is_file()]
    if not on_postgresql():
        database = Path(connection.settings_dict["NAME"])
        files += database.parent.glob(f"{database.name}*")
    # Without the NULs, since arrays may hold four bytes for each character.
    contents = {path: path.read_bytes().replace(b"\0", b"") for path in files}
    # Random keys and floats make three given letters now and then, but not these whole words.
    words = re.compile(rb"zyx(?:name|mail|blog|title|text|tag|draft|renam|read|upload|token)", re.I)
    return {path: set(found) for path, data in contents.items() if (found := words.findall(data))}


@pytest.fixture
def garden(neighbour):
    return import_posts(neighbour, "garden", GARDEN)


@pytest.fixture
def leaver(garden, neighbour):
    """Someone who has left a word that starts with "zyx" wherever they could."""
    user = User.objects.create_user("zyxname", "zyxmail@example.org")
    client = client_of(user)
    posts = [
        one | {"title": f"{one['title']} zyxtitle", "text": f"{one['text']} zyxtext"}
        for one in BAKERY
    ]
    posts = [one | {"tags": [*one["tags"], "zyxtag"]} for one in posts]
    blog = import_posts(user, "zyxblog", posts)
    import_posts(user, "zyxblog two", [post("1", "zyxdraft", "zyxdraft " * 900)], private=True)
    act(client, "blog_settings", blog.pk, listed="on")
    act(client_of(neighbour), "blog_settings", garden.pk, listed="on")
    batches.rename(blog, ["starter"], "zyxrenamed", user)
    reader_tags.add(Subject(garden, garden.posts.get(uid="1")), "zyxreader", user)
    catch_up()
    run_due_jobs()
    training.refit(lambda *_: None, training.When.ALWAYS)  # So that an earlier version is kept.
    theirs = client_of(neighbour)
    send(theirs, theirs.get(post_url(garden, "4")).context["card"], "shown")
    join(garden, client)
    decide(client, post_url(garden, "2"), "accept", "weeding")
    tokens.make(user, "zyxtoken")
    for things in ([user], [blog], blog.posts.all(), [garden]):
        LogEntry.objects.log_actions(neighbour.pk, things, CHANGE)
    Run.objects.create(readers={"zyxblog": ["zyxread"], "garden": ["plants"]})
    act(client, "import_blog", file=SimpleUploadedFile("zyxupload.jsonl", b"zyxupload"))
    return user


def offered():
    line = GARDEN[3] | {"blog": "garden"}
    return {name for method in METHODS for name in suggested(line, method, "--top", 100)}


@pytest.mark.parametrize("way", ["page", "admin", "command"])
def test_no_table_and_no_file_keeps_a_word_of_theirs(leaver, garden, data_dir, way):
    expected = {"suggestions_showing", "suggestions_preview", "discovery_topic", "corpus_tag"}
    assert expected <= in_tables().keys()
    assert any("models" in path.parts for path in in_files(data_dir))
    assert "zyxtag" in offered()

    if way == "command":
        output = {"stdout": io.StringIO(), "stderr": io.StringIO()}
        call_command("erase_account", "zyxname", confirm="zyxname", **output)
    else:
        if way == "page":
            act(client_of(leaver), "delete_account", confirmation="zyxname")
        else:
            operator = client_of(User.objects.create_superuser("operator"))
            act(operator, "admin:auth_user_delete", leaver.pk, post="yes")
        assert not PLANTED.search(repr(offered()).encode())  # Before any job has run.
        assert "zyx" not in client_of(garden.owner).get(reverse("discover")).text
        run_due_jobs()

    assert in_tables() == {}
    assert in_files(data_dir) == {}
    assert not User.objects.filter(pk=leaver.pk).exists()
    assert str(leaver.pk) not in [
        s.get_decoded().get("_auth_user_id") for s in Session.objects.all()
    ]
    assert Decision.objects.values_list("name", "user").get() == ("weeding", None)
    assert LogEntry.objects.filter(object_repr="garden").exists()
    assert Run.objects.get().readers == {"garden": ["plants"]}
    theirs = client_of(garden.owner)
    assert "a deleted account" in theirs.get(reverse("history", args=[garden.pk])).text
    for route in ("blog_posts", "by_tag", "bulk"):
        assert theirs.get(reverse(route, args=[garden.pk])).status_code == 200
    assert offered()


def test_the_only_blog_leaves_the_models_even_after_a_roll_back_and_a_crash(blogger, data_dir):
    import_posts(blogger, "zyxblog", [one | {"tags": ["zyxtag"]} for one in BAKERY])
    run_due_jobs()
    ModelVersion.objects.update(held=True)
    closing.close([blogger])

    def crash(_, stage):
        if stage == "Deleting posts":
            raise Stopped

    with pytest.raises(Stopped):
        removal.erase(blogger.pk, crash)
    run_due_jobs()
    assert (in_tables(), in_files(data_dir)) == ({}, {})


@pytest.mark.skipif(on_postgresql(), reason="about SQLite's files")
def test_scraps_in_pages_go_and_a_long_reader_only_delays_that(blogger, data_dir):
    with contextlib.closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        # This leaves a scrap for certain, as moving rows between pages does now and then.
        other.executescript(
            "PRAGMA secure_delete=OFF; INSERT INTO auth_group (name) VALUES ('zyxtext');"
            "DELETE FROM auth_group; BEGIN"
        )
        other.execute("SELECT * FROM auth_group").fetchall()
        closing.close([blogger])
        run_due_jobs()
        assert in_files(data_dir)
    Job.objects.update(run_after=timezone.now())
    run_due_jobs()
    assert in_files(data_dir) == {}


def test_a_closed_account_is_shut_at_once(bakery, blogger, signed_in):
    secret, elsewhere = tokens.make(blogger, "editor"), client_of(blogger)
    assert "being erased" in act(signed_in, "delete_account", confirmation=" Blogger").text
    assert elsewhere.get("/").status_code == 302
    assert not tokens.owner_of(secret)
    assert not Tagging.objects.public().exists()


def test_it_takes_the_password_if_there_is_one(blogger):
    blogger.set_password("a long password")
    blogger.save()
    client = client_of(blogger)
    assert act(client, "delete_account", confirmation="blogger").status_code == 400
    with pytest.raises(CommandError, match="--confirm"):
        call_command("erase_account", "blogger")
    assert User.objects.get().is_active
    act(client, "delete_account", confirmation="a long password")
    assert not User.objects.get().is_active


def test_a_shared_blog_and_the_last_superuser_stay(bakery, member, signed_in):
    operator = User.objects.create_superuser("operator")
    admin = client_of(operator)
    for client, user, cause in (
        (signed_in, bakery.owner, "bakery has other members"),
        (admin, operator, "no superuser left"),
    ):
        assert cause in act(client, "delete_account", confirmation=user.username).text
        assert cause in act(admin, "admin:auth_user_delete", user.pk, post="yes").text
    run_due_jobs()
    assert (User.objects.filter(is_active=True).count(), Blog.objects.count()) == (3, 1)
