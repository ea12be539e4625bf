"""The whole round, from export to undo, against a real WordPress and a real Ghost."""

import io
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from django.urls import reverse

from corpus.importing.destination import Destination
from corpus.models import Blog
from corpus.publishers.platforms.remote import RemoteSite
from corpus.services import delete_posts
from suggestions.deciding import batches
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.support import command, import_path
from tests.writing.support import choose, run

BODY = '<p>Rye &amp; “oats”</p>\n<iframe src="https://video.example/1"></iframe>'


def publish(server, platform, title, tags, status=""):
    if platform == "wordpress":
        post = {"post_title": title, "post_content": f"{BODY}<p>{title}</p>", "tags_input": tags}
        return server.publish(post | ({"post_status": status} if status else {}))[0]
    post = {"title": title, "html": f"{BODY}<p>{title}</p>", "tags": tags}
    return server.publish(post | ({"status": status} if status else {}))[0]


def imported(server, blogger, tmp_path):
    server.export(tmp_path / "export")
    import_path(tmp_path / "export", Destination(blogger, "crumb"))
    return Blog.objects.get()


@pytest.mark.parametrize("platform", ["wordpress", "ghost"])
def test_import_review_write_and_undo(platform, request, signed_in, blogger, tmp_path):
    server = request.getfixturevalue(platform)
    rye = publish(server, platform, "Rye", ["rye", "js"])
    oats = publish(server, platform, "Oats", ["oats", "C"])
    blog = imported(server, blogger, tmp_path)
    draft = publish(server, platform, "Salt", [], "draft")
    bodies, tags = server.bodies(), server.tags()

    page = signed_in.get(reverse("write_back", args=[blog.pk])).text.lower()
    assert [one for one in ("wordpress", "ghost") if f"connect {one}" in page] == [platform]
    address, user, secret = server.credentials()
    form = {"address": address, "user": user, "secret": secret}
    url = reverse(f"connect_{platform}", args=[blog.pk])
    refused = signed_in.post(url, form | {"secret": secret[::-1]})
    assert (refused.status_code, secret[::-1] in refused.text) == (400, False)
    assert secret not in signed_in.post(url, form, follow=True).text
    assert secret[-12:].encode() not in bytes(blog.connection.sealed_secret)
    signed_in.post(reverse("read_connected", args=[blog.pk]))
    run_due_jobs([Job.Task.IMPORT])
    assert dict(blog.posts.values_list("title", "draft")) == {"Rye": 0, "Oats": 0, "Salt": 1}

    choose(blog, "Rye", "R&D")
    choose(blog, "Oats", "C++")
    choose(blog, "Oats", "oats", "removed")
    choose(blog, "Salt", "salt, coarse")
    batches.rename(blog, ["js"], "JavaScript", blogger)
    assert "-js, +JavaScript, +R&D" in run("write_back", "crumb")
    assert server.tags() == tags
    assert "verified 3 posts" in run("write_back", "crumb", "--apply")
    wanted = {rye: ["rye", "JavaScript", "R&D"], oats: ["C", "C++"], draft: ["salt, coarse"]}
    in_order = sorted if platform == "wordpress" else list
    assert server.tags() == {post: in_order(names) for post, names in wanted.items()}
    assert server.bodies() == bodies

    imported(server, blogger, tmp_path)
    [again] = (post for post in command("export_corpus") if post["title"] == "Rye")
    assert (sorted(again["tags"]), again["accepted"]) == (["js", "rye"], ["R&D"])
    assert "Nothing to change" in run("write_back", "crumb")

    run("write_back", "crumb", "--undo")
    assert (server.tags(), server.bodies()) == (tags, bodies)


def test_an_account_that_would_alter_bodies_is_offered_a_script(
    wordpress, signed_in, blogger, tmp_path, monkeypatch
):
    address, user, secret = wordpress.credentials("author")
    rye = publish(wordpress, "wordpress", "Rye", ["rye"])
    wordpress.overwrite(rye, post_author=wordpress.php("return username_exists('author');"))
    blog, bodies = imported(wordpress, blogger, tmp_path), wordpress.bodies()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{secret}\n"))
    said = run("connect_blog", "crumb", "wordpress", address, "--user", user)
    assert blog.connection.unsafe
    assert blog.connection.unsafe in said
    choose(blog, "Rye", "bread")
    with pytest.raises(CommandError):
        run("write_back", "crumb", "--apply")
    assert (wordpress.bodies(), [*wordpress.tags().values()]) == (bodies, [["rye"]])
    assert "WP-CLI" in signed_in.get(reverse("write_back", args=[blog.pk])).text
    assert signed_in.get(reverse("write_script", args=[blog.pk])).getvalue().startswith(b"#!")


def test_another_blogs_site_is_not_connected(wordpress, blog, monkeypatch):
    publish(wordpress, "wordpress", "Barley", ["barley"])
    address, user, secret = wordpress.credentials()
    monkeypatch.setattr("sys.stdin", io.StringIO(secret))
    with pytest.raises(CommandError, match="none of the latest posts"):
        run("connect_blog", "crumb", "wordpress", address, "--user", user)
    assert not Blog.objects.exclude(connection=None).exists()
    assert blog.posts.count() == 3


@pytest.fixture(params=["wordpress", "ghost"])
def site(request, blogger, tmp_path, monkeypatch):
    """A connected blog, in which Rye and Oats are both tagged `python`."""
    platform, server = request.param, request.getfixturevalue(request.param)
    rye = publish(server, platform, "Rye", ["js", "python"])
    oats = publish(server, platform, "Oats", ["python"])
    blog = imported(server, blogger, tmp_path)
    address, user, secret = server.credentials()
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{secret}\n"))
    assert "Connected" in run("connect_blog", "crumb", platform, address, "--user", user)
    return SimpleNamespace(platform=platform, server=server, blog=blog, rye=rye, oats=oats)


def test_posts_that_are_deleted_here_or_there_do_not_end_a_write(site, monkeypatch):
    def delete_both(*given):
        delete_posts(site.blog.posts.filter(title="Oats"))
        if site.platform == "ghost":
            site.server.overwrite(site.rye, type="page")
        else:
            site.server.php("wp_delete_post($given['id'], true);", id=site.rye)
        write(*given)

    write = RemoteSite.write
    monkeypatch.setattr(RemoteSite, "write", delete_both)
    choose(site.blog, "Rye", "bread")
    choose(site.blog, "Oats", "bread")
    with pytest.raises(CommandError, match="1 post could not"):
        run("write_back", "crumb", "--apply")
    assert site.blog.writes.get().state == "written"
