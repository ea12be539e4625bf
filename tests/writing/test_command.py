import json
import random
import shutil
import subprocess

import pytest
from django.core.management import CommandError
from django.urls import reverse

from benchmarks.installation import Installation
from corpus.models import Blog
from corpus.publishers.contract import AlteredError
from corpus.publishers.files.static_site import FolderPublisher
from corpus.vocabulary import vocabulary
from corpus.writing.edits import taken_back
from suggestions.deciding import batches
from suggestions.deciding.standings import standings
from tests.support import command, program, wait_until, write_jsonl
from tests.writing.support import choose, contents, run, tags_in

RYE = "_posts/2024-01-01-rye.md"


def test_preview_apply_and_undo(blog, folder):
    before = contents(folder)
    choose(blog, "Rye", "slow bread")
    choose(blog, "Salt", "no")
    choose(blog, "Oats", "rye", "rejected")
    assert "+tags: [rye, js, slow bread]  # mine" in run("write_back", "crumb")
    assert contents(folder) == before
    assert "Wrote and verified 2 posts" in run("write_back", "crumb", "--apply")
    assert tags_in(folder) == {"Rye": ["rye", "js", "slow bread"], "Oats": ["oats"], "Salt": ["no"]}
    assert "Nothing to change" in run("write_back", "crumb", "--apply")
    run("write_back", "crumb", "--undo")
    assert contents(folder) == before
    assert "would change 2 posts" in run("write_back", "crumb")
    with pytest.raises(CommandError, match="Nothing has been written"):
        run("write_back", "crumb", "--undo")


def test_after_a_new_import_every_tag_is_still_known_for_what_it_is(blog, folder, tmp_path):
    choose(blog, "Rye", "bread")
    choose(blog, "Oats", "oats", "removed")
    merge = batches.rename(blog, ["js"], "JavaScript", blog.owner)
    run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Rye"] == ["rye", "JavaScript", "bread"]
    assert "3 unchanged" in run("import_blog", folder)
    exported = command("export_corpus")
    rye = next(post for post in exported if post["title"] == "Rye")
    assert (rye["tags"], rye["accepted"]) == (["rye", "js"], ["bread"])
    assert "3 unchanged" in run("import_blog", write_jsonl(tmp_path / "all.jsonl", exported))

    batches.undo(merge, blog.owner)
    choose(blog, "Rye", "bread", "undone")
    choose(blog, "Oats", "oats", "undone")
    run("write_back", "crumb", "--apply")
    assert tags_in(folder) == {"Rye": ["rye", "js"], "Oats": ["oats"], "Salt": []}


def test_apply_and_undo_keep_edits_made_meanwhile(blog, folder):
    def edit(old, new):
        (folder / RYE).write_text((folder / RYE).read_text().replace(old, new))

    choose(blog, "Rye", "bread")
    edit("[rye, js]", "[crust, rye]")
    run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Rye"] == ["crust", "rye", "bread"]
    edit("bread]", "bread, late]")
    edit("Dense", "Light")
    run("write_back", "crumb", "--undo")
    assert "[crust, rye, late]  # mine\n---\nLight" in (folder / RYE).read_text()


def test_a_post_that_fails_is_named_and_the_rest_are_written(blog, folder):
    choose(blog, "Rye", "bread")
    choose(blog, "Salt", "salt")
    (folder / RYE).unlink()
    with pytest.raises(CommandError, match="1 post could not"):
        run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Salt"] == ["salt"]


def test_a_write_that_arrived_unnoticed_is_not_repeated_and_can_be_undone(
    blog, folder, monkeypatch
):
    before, write, calls = contents(folder), FolderPublisher.write, []

    def die_after_the_first(*arguments):
        write(*arguments)
        calls.append(arguments)
        if len(calls) == 1:
            raise SystemExit

    choose(blog, "Rye", "bread")
    choose(blog, "Salt", "salt")
    monkeypatch.setattr(FolderPublisher, "write", die_after_the_first)
    with pytest.raises(SystemExit):
        run("write_back", "crumb", "--apply")
    run("write_back", "crumb", "--apply")
    assert len(calls) == 2
    run("write_back", "crumb", "--undo")
    assert contents(folder) == before


def killed_after_the_first_file(monkeypatch, option):
    real = FolderPublisher.write

    def write(*arguments):
        real(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(CommandError, match="Interrupted"):
        patch.setattr(FolderPublisher, "write", write)
        run("write_back", "crumb", option)


def test_an_accept_undone_after_a_kill_leaves_the_file_again(blog, folder, monkeypatch):
    choose(blog, "Rye", "oops")
    killed_after_the_first_file(monkeypatch, "--apply")
    choose(blog, "Rye", "oops", "undone")
    for _ in range(2):  # To finish the first write, and then for what has changed since.
        run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Rye"] == ["rye", "js"]


def test_an_interrupted_undo_is_finished_before_the_next_write(blog, folder, monkeypatch):
    choose(blog, "Rye", "bread")
    run("write_back", "crumb", "--apply")
    killed_after_the_first_file(monkeypatch, "--undo")
    with pytest.raises(CommandError, match="Undo again"):
        run("write_back", "crumb", "--apply")
    run("write_back", "crumb", "--undo")
    run("write_back", "crumb", "--apply")
    assert tags_in(folder)["Rye"] == ["rye", "js", "bread"]


def test_a_killed_write_leaves_posts_old_or_new_and_finishes_when_run_again(tmp_path):
    site, posts = Installation(tmp_path / "data"), tmp_path / "site" / "_posts"
    posts.mkdir(parents=True)
    for number in range(400):
        text = f"---\ntitle: Post {number}\ntags: [old]\n---\nText {number}\n"
        (posts / f"2024-01-01-post-{number}.md").write_text(text)
    before = contents(posts)
    site.output("migrate")
    site.output("import_blog", posts.parent, "--blog", "big")
    ids = [json.loads(line)["id"] for line in site.output("export_corpus").splitlines()]
    accepts = [{"blog": "big", "id": one, "tag": "new", "decision": "accept"} for one in ids]
    site.output("decide", write_jsonl(tmp_path / "accepts.jsonl", accepts))
    with site.spawn("write_back", "big", "--apply") as writing:
        first = next(line for line in writing.stdout if line.startswith("+++"))
        watched = posts / first.strip().rpartition("/")[2]
        draining = subprocess.Popen(["cat"], stdin=writing.stdout, stdout=subprocess.DEVNULL)
        wait_until(lambda: "new" in watched.read_text())
        writing.kill()
        draining.wait()
    assert set(map(tuple, tags_in(posts.parent).values())) == {("old",), ("old", "new")}
    site.output("write_back", "big", "--apply")
    assert list(tags_in(posts.parent).values()) == [["old", "new"]] * 400
    site.output("write_back", "big", "--undo")
    assert contents(posts) == before


def test_a_zip_gets_a_patch_or_can_be_given_its_folder(blogger, folder, tmp_path):
    run("import_blog", shutil.make_archive(tmp_path / "site", "zip", folder), "--blog", "crumb")
    choose(Blog.objects.get(), "Rye", "bread")
    with pytest.raises(CommandError, match="--folder"):
        run("write_back", "crumb", "--apply")
    (tmp_path / "empty").mkdir()
    with pytest.raises(CommandError, match="holds no posts"):
        run("write_back", "crumb", "--folder", tmp_path / "empty")
    subprocess.run(
        [program("git"), "apply"], input=run("write_back", "crumb").encode(), cwd=folder, check=True
    )
    assert tags_in(folder)["Rye"] == ["rye", "js", "bread"]
    assert "Nothing to change" in run("write_back", "crumb", "--apply", "--folder", folder)


def test_a_blog_with_no_place_to_write_to_says_so(bakery):
    with pytest.raises(CommandError, match="not connected"):
        run("write_back", "bakery")
    with pytest.raises(CommandError, match="bakery"):
        run("write_back", "bakry")


def test_taking_back_restores_a_tags_place_among_later_ones():
    assert taken_back(["b", "X", "late"], ["a", "b"], ["b", "x"]) == ["a", "b", "late"]


@pytest.mark.parametrize("seed", range(8))
def test_after_any_history_the_files_show_the_tags_as_they_stand(blog, folder, seed):
    chance, names = random.Random(seed), ["rye", "js", "JS", "oats", "bread", "C#"]
    titles = dict(blog.posts.values_list("pk", "title"))
    authors = list(blog.taggings.order_by("pk"))
    for _ in range(8):
        for _ in range(3):
            if chance.random() < 0.25 and (own := [t.name for t in vocabulary(blog).values()]):
                batches.rename(blog, [chance.choice(own)], chance.choice(names), blog.owner)
            elif chance.random() < 0.2 and (batch := blog.batch_set.filter(undone_at=None).last()):
                batches.undo(batch, blog.owner)
            else:
                action = chance.choice(["accepted", "accepted", "removed", "undone"])
                choose(blog, chance.choice([*titles.values()]), chance.choice(names), action)
        now = standings(blog, list(titles))
        wanted = {titles[pk]: {key for key, one in now[pk].items() if one.present} for pk in titles}
        before = contents(folder)
        wrote = "Wrote" in run("write_back", "crumb", "--apply")
        assert {
            title: set(map(str.lower, tags)) for title, tags in tags_in(folder).items()
        } == wanted
        assert not blog.taggings.filter(overruled=True).exists()
        if wrote and chance.random() < 0.3:
            run("write_back", "crumb", "--undo")
            assert contents(folder) == before
        elif chance.random() < 0.5:
            run("import_blog", folder)
            assert list(blog.taggings.current().filter(source="author").order_by("pk")) == authors
            assert "Nothing to change" in run("write_back", "crumb")


def test_a_patch_keeps_the_tags_that_a_post_inherits(blogger, folder, tmp_path):
    (folder / "_config.yml").write_text(
        "defaults:\n- scope: {path: ''}\n  values: {tags: [misc]}\n"
    )
    run("import_blog", shutil.make_archive(tmp_path / "site", "zip", folder), "--blog", "crumb")
    choose(Blog.objects.get(), "Salt", "salt")
    assert '+tags: ["misc", "salt"]' in run("write_back", "crumb")


def test_a_body_that_the_platform_altered_is_kept_and_the_run_stops(blog, signed_in, monkeypatch):
    def alter(*_):
        error = AlteredError("The blog changed the body.")
        error.body = "<iframe>old</iframe>"
        raise error

    choose(blog, "Rye", "bread")
    choose(blog, "Salt", "salt")
    monkeypatch.setattr(FolderPublisher, "write", alter)
    with pytest.raises(CommandError, match="changed the body"):
        run("write_back", "crumb", "--apply")
    page = signed_in.get(reverse("write_back", args=[blog.pk])).text
    assert page.count("&lt;iframe&gt;old") == 1


def test_ending_the_input_at_the_password_prompt_is_no_crash(blog, monkeypatch):
    def control_d(_):
        raise EOFError

    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("corpus.management.commands.connect_blog.getpass", control_d)
    with pytest.raises(CommandError, match="No password"):
        run("connect_blog", "crumb", "ghost", "http://127.0.0.1")
