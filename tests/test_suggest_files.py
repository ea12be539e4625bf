import io
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from benchmarks.installation import Installation
from corpus.importing.destination import Destination
from corpus.models import Blog
from suggestions.deciding.decisions import Choice, record
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, GARDEN, post, write_markdown
from tests.support import command, import_path, import_posts, program, write_jsonl

ROOT = Path(__file__).parents[1]


def printed(*arguments, output=None):
    output = output or io.StringIO()
    call_command("suggest", *map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


def names(*arguments):
    return re.findall(r"^ +\d+%  (.+?)(?: \(new\))?  ", printed(*arguments, "--top", 20), re.M)


def draft(folder, matter="title: Starter", name="new.md"):
    (folder / name).write_text(f"---\n{matter}\n---\n{BAKERY[6]['text']}\n")
    return folder / name


@pytest.fixture
def posts(blogger, tmp_path):
    """The folder of a static site that has been imported."""
    folder = write_markdown(tmp_path / "crumbs" / "posts", BAKERY)
    import_path(folder.parent, Destination(blogger, "Crumbs"))
    run_due_jobs()
    return folder


def test_each_file_gets_a_table_without_its_own_tags(posts, tmp_path):
    plain, tagged = draft(tmp_path), draft(tmp_path, "tags: [SOURDOUGH]", "tagged.md")
    first, second = printed(plain, tagged, "--top", 20).split("\n\n")
    assert (first.split("\n")[0], second.split("\n")[0]) == (str(plain), str(tagged))
    assert re.search(r"\d%  Sourdough +“sourdough” appears once in the text", first)
    assert " (new) " in first and "%  Sourdough  " not in second
    assert "%" not in printed(plain, "--method", "lsa")


@pytest.mark.parametrize("change", ["none", "rewritten", "moved", "moved and edited"])
def test_a_stored_post_brings_its_decisions_and_does_not_vote(posts, blogger, monkeypatch, change):
    blog, file = Blog.objects.get(), posts / "7.md"
    assert "Sourdough" in names(file)
    stored = blog.posts.get(path="posts/7.md").pk
    choices = [Choice(stored, "Sourdough", "rejected"), Choice(stored, "revival", "accepted")]
    record(blog, choices, blogger)
    if change == "rewritten":
        draft(posts, name="7.md")
    if "moved" in change:
        file = file.rename(posts.parent / "elsewhere.md")
    if "edited" in change:
        file.write_text(file.read_text() + "More.")
    monkeypatch.chdir(file.parent)
    assert not {"Sourdough", "revival"} & set(names(file.name))
    table = printed(file.name, "--top", 20)
    assert "Accepted, but not in the file: revival" in table and "Reviving an old" not in table
    assert "Sourdough" in names(draft(posts, f"title: {BAKERY[6]['title']}\ndate: 2025-03-01"))


def test_one_string_is_one_tag_if_the_blog_has_it(blogger, tmp_path):
    import_posts(blogger, "b", [*BAKERY, post("8", "Flour", BAKERY[6]["text"], ["warm water"])])
    assert "warm water" in names(draft(tmp_path))
    assert "warm water" not in names(draft(tmp_path, "tags: warm water"))


def test_the_blog_must_be_known_and_beyond_doubt(blogger, tmp_path):
    import_posts(blogger, "ann/bakery.example", BAKERY)
    import_posts(blogger, "Garden", GARDEN)
    file = draft(tmp_path)
    with pytest.raises(CommandError, match=r'"bakrey"\. Did you mean "ann/bakery.example"\?'):
        printed(file, "--blog", "bakrey")
    with pytest.raises(CommandError, match=r'--blog: (?=.*"Garden")(?=.*"ann)'):
        printed(file)
    assert "compost" in names(file, "--blog", "garden")


def test_a_bad_file_is_named_and_the_others_are_served(posts, tmp_path):
    output, bad = io.StringIO(), draft(tmp_path, "tags: [unclosed", "bad.md")
    with pytest.raises(CommandError, match=r"bad\.md.*gone\.md"):
        printed(bad, draft(tmp_path, name="\x1b[2J.md"), "gone.md", output=output)
    assert "Sourdough" in output.getvalue() and "\x1b" not in output.getvalue()
    with pytest.raises(CommandError, match="not both"):
        printed(draft(tmp_path), write_jsonl(tmp_path / "a.jsonl", BAKERY))


def test_standard_input_is_read_like_a_file(bakery, tmp_path, monkeypatch):
    line = {"title": "Starter", "text": BAKERY[6]["text"]}
    expected = command("suggest", write_jsonl(tmp_path / "a.jsonl", [line | {"blog": "bakery"}]))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(line).encode())))
    assert command("suggest", "-", "--blog", "bakery") == expected
    with pytest.raises(CommandError, match="no posts"):
        command("suggest", "-")


def test_the_documented_hook_prints_tags_and_never_blocks_a_commit(tmp_path):
    site, folder = Installation(tmp_path / "data"), write_markdown(tmp_path / "blog/posts", BAKERY)
    site.output("migrate")
    site.output("import_blog", folder.parent, "--blog", "My blog")
    recipe = re.search(r"#!/bin/sh\n.*?(?=```)", (ROOT / "docs/commands.md").read_text(), re.S)[0]
    recipe = recipe.replace("tagwright", shlex.join([sys.executable, str(ROOT / "manage.py")]))

    def git(*arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.run(
            [program("git"), *who, *arguments],
            cwd=folder.parent,
            env=site.environment | {"GIT_CONFIG_GLOBAL": os.devnull},
            capture_output=True,
            text=True,
            check=True,
        ).stderr

    git("init")
    hook = folder.parent / ".git/hooks/pre-commit"
    hook.write_text(recipe)
    hook.chmod(0o755)
    git("add", draft(folder, name="mein Bröt.md"), draft(folder, "tags: [unclosed", "bad.md"))
    said = git("commit", "-m", "Posts")
    assert "posts/mein Bröt.md" in said and "Sourdough" in said and "bad.md" in said
    assert not git("commit", "--allow-empty", "-m", "Nothing")
