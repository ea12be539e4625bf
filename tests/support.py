import io
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse

from corpus.importing.destination import Destination
from corpus.importing.run import import_path
from corpus.models import Blog

ROOT = Path(__file__).resolve().parents[1]
METHODS = ["socialtagger", "lsa", "autotag"]


def write_jsonl(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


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
    showing = client.get(url).context["board"].showing
    return client.post(reverse(verb, args=[showing.pk]), {"tag": tag, "column": column})


def post_url(blog, uid):
    return blog.posts.get(uid=uid).get_absolute_url()


def program(*names):
    """The path of a program that a test needs. CI must have it; elsewhere the test skips."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]} on PATH")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


class Installation:
    """The product in processes of its own, as a user runs it."""

    def __init__(self, folder, **variables):
        self.folder = folder
        self.environment = os.environ | {
            "TAGWRIGHT_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": "tagger_site.settings",
            **variables,
        }

    def _call(self, launch, arguments, **options):
        line = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
        return launch(line, env=self.environment, encoding="utf-8", **options)

    def run(self, *arguments):
        return self._call(subprocess.run, arguments, capture_output=True, timeout=600)

    def output(self, *arguments):
        finished = self.run(*arguments)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    def spawn(self, *arguments):
        return self._call(subprocess.Popen, arguments, stdout=subprocess.PIPE)

    def start(self):
        """The server's process, and the link that it printed."""
        server = self.spawn("start", "--port", free_port(), "--no-browser")
        server.stdout.readline()
        return server, server.stdout.readline().strip()
