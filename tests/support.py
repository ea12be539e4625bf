import io
import json
import os
import shutil
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.management import call_command

from corpus.importers import open_source
from corpus.importing.destination import Destination
from corpus.importing.run import import_opened
from corpus.models import Blog
from suggestions.models import models_folder
from suggestions.review.cards import VERBS

METHODS = ["best", "socialtagger", "lsa", "autotag"]


def write_jsonl(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def folder_of(version):
    return models_folder() / version.folder_name


def import_path(path, destination, report=lambda *_: None):
    """Unlike `corpus.intake`, it never fetches the feeds of a list."""
    with open_source(path) as opened:
        return import_opened(opened, destination, report)


def import_posts(owner, name, posts, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = write_jsonl(Path(folder) / "posts.jsonl", posts)
        summary = import_path(path, Destination(owner, name, **options))
    return Blog.objects.get(pk=summary.blogs[0].id)


def command(*arguments):
    """The JSON lines that a command prints."""
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
    return [json.loads(line) for line in output.getvalue().splitlines()]


def suggested(line, method, *options):
    """The names that `suggest` gives for one post."""
    with tempfile.TemporaryDirectory() as folder:
        path = write_jsonl(Path(folder) / "ask.jsonl", [line])
        [answer] = command("suggest", path, "--method", method, *options)
    return [tag["name"] for tag in answer["tags"]]


def offers(client, url):
    """The names in each column of a review page."""
    columns = client.get(url).context["board"].columns
    return {column.method: [offer.name for offer in column.offers] for column in columns}


def decide(client, url, verb, tag, column=""):
    """Open a review page and click."""
    return send(client, client.get(url).context["card"], VERBS[verb], tag=tag, column=column)


def send(client, card, step, **fields):
    """One request from a review page's outbox."""
    return client.post(card["urls"][step], {"token": uuid4(), "ticket": card["ticket"]} | fields)


def post_url(blog, uid):
    return blog.posts.get(uid=uid).get_absolute_url()


def program(*names):
    """The path of a program that a test needs. CI must have it; elsewhere the test skips."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]} on PATH")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value
