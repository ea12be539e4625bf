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
from corpus.vocabulary import vocabulary
from corpus.writing.connections import import_posts
from corpus.writing.pending import pending_edits, seems_unwritten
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


def retag(site, post, tags):
    """As the blogger would, in the blog's own editor."""
    if site.platform == "wordpress":
        site.server.php("wp_set_post_tags($given['id'], $given['tags']);", id=post, tags=tags)
    else:
        [was] = site.server.api("GET", f"posts/{post}/")["posts"]
        fields = {"tags": tags, "updated_at": was["updated_at"]}
        site.server.api("PUT", f"posts/{post}/", {"posts": [fields]})


def test_a_written_tag_that_the_blogger_deletes_stays_deleted(site):
    choose(site.blog, "Rye", "bread")
    choose(site.blog, "Oats", "bread")
    run("write_back", "crumb", "--apply")
    retag(site, site.rye, ["js", "python"])
    retag(site, site.oats, ["python"])

    choose(site.blog, "Oats", "malt")  # Here a write notices it, and for Rye an import.
    run("write_back", "crumb", "--apply")
    assert "Nothing to change" in run("write_back", "crumb")
    import_posts(site.blog.pk, lambda *_: None)
    assert "Nothing to change" in run("write_back", "crumb")
    assert "bread" not in vocabulary(site.blog)


def terms(site):
    """Each tag's name, with all else that the site knows of it."""
    if site.platform == "wordpress":
        rows = site.server.php("return get_tags(['get' => 'all']);")
        return {row["name"]: (row["term_id"], row["slug"], row["description"]) for row in rows}
    rows = site.server.sql("SELECT * FROM tags")
    return {row["name"]: (row["id"], row["slug"], row["description"]) for row in rows}


def describe(site, name, slug, description):
    id = terms(site)[name][0]
    if site.platform == "wordpress":
        code = """global $wpdb; [$id, $slug, $text] = $given['tag'];
            $wpdb->update($wpdb->terms, ['slug' => $slug], ['term_id' => $id]);
            $wpdb->update($wpdb->term_taxonomy, ['description' => $text], ['term_id' => $id]);"""
        site.server.php(code, tag=[id, slug, description])
    else:
        update = "UPDATE tags SET slug = ?, description = ? WHERE id = ?"
        site.server.sql(update, slug, description, id)


def test_a_change_of_case_renames_the_tag_itself_and_can_be_undone(site):
    describe(site, "python", "snakes", 'It\'s "all" \\ about 🐍 &amp; more')
    before, rows = terms(site), site.server.rows()
    rename = batches.rename(site.blog, ["python"], "Python", site.blog.owner)
    assert seems_unwritten(site.blog)
    assert "verified 2 posts" in run("write_back", "crumb", "--apply")
    assert terms(site) == {"js": before["js"], "Python": before["python"]}
    assert site.server.rows() == rows
    assert not pending_edits(site.blog)
    assert not seems_unwritten(site.blog)

    assert "back in 2 posts" in run("write_back", "crumb", "--undo")
    assert terms(site) == before
    assert "verified 2 posts" in run("write_back", "crumb", "--apply")
    batches.undo(rename, site.blog.owner)
    run("write_back", "crumb", "--apply")
    assert terms(site) == before


def test_a_write_that_stopped_before_the_change_of_case_is_undone_whole(site, monkeypatch):
    def stop(*_):
        raise SystemExit

    tags = site.server.tags()
    batches.rename(site.blog, ["python"], "Python", site.blog.owner)
    choose(site.blog, "Rye", "bread")
    choose(site.blog, "Oats", "bread")
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(f"corpus.publishers.platforms.{site.platform}.Site._save_term", stop)
        run("write_back", "crumb", "--apply")
    assert "verified 2 posts" in run("write_back", "crumb", "--apply")
    run("write_back", "crumb", "--undo")
    assert site.server.tags() == tags


def test_a_merge_into_a_new_case_is_written_at_once_and_names_the_emptied_tag(site, signed_in):
    retag(site, site.oats, ["js"])
    import_posts(site.blog.pk, lambda *_: None)
    before, tags = terms(site), site.server.tags()
    batches.rename(site.blog, ["js", "python"], "Python", site.blog.owner)
    assert "without posts: js" in run("write_back", "crumb", "--apply")
    assert site.server.tags() == {site.rye: ["Python"], site.oats: ["Python"]}
    assert not pending_edits(site.blog)
    page = signed_in.get(reverse("write_back", args=[site.blog.pk]))
    assert (page.context["emptied"], "without posts" in page.text) == (["js"], True)
    assert terms(site)["js"] == before["js"]
    run("write_back", "crumb", "--undo")
    assert (terms(site), site.server.tags()) == (before, tags)


@pytest.mark.parametrize("site", ["wordpress"], indirect=True)
@pytest.mark.parametrize("fields", [("python", "<p>Snakes</p>"), ("python", "R&D"), ("Py.3", "")])
def test_a_tag_that_saving_would_alter_keeps_its_case(site, fields):
    describe(site, "python", *fields)
    before = terms(site)
    batches.rename(site.blog, ["python"], "Python", site.blog.owner)
    with pytest.raises(CommandError, match="2 posts could not"):
        run("write_back", "crumb", "--apply")
    assert terms(site) == before
    site.server.php("wp_update_term($given['id'], 'post_tag');", id=before["python"][0])
    assert terms(site) != before


@pytest.mark.parametrize("way", ["restore", "undo"])
def test_a_tag_that_returns_to_a_post_keeps_the_case_that_the_blogger_gave_it(site, way):
    choose(site.blog, "Oats", "python", "removed")
    run("write_back", "crumb", "--apply")
    id = terms(site)["python"][0]
    if site.platform == "wordpress":
        site.server.php("wp_update_term($given['id'], 'post_tag', ['name' => 'Python']);", id=id)
    else:
        site.server.sql("UPDATE tags SET name = 'Python' WHERE id = ?", id)
    import_posts(site.blog.pk, lambda *_: None)
    if way == "undo":
        run("write_back", "crumb", "--undo")
    choose(site.blog, "Oats", "python", "undone")
    run("write_back", "crumb", "--apply")
    assert site.server.tags()[site.oats] == ["Python"]
    assert not pending_edits(site.blog)
