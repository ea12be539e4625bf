from datetime import timedelta

import pytest
from django.utils import timezone

from corpus.importing.destination import Destination
from corpus.models import Blog, Post
from corpus.web.http import Client
from corpus.web.models import Subscription
from suggestions.models import Decision
from tests.support import command, decide, import_path, post_url
from tests.web.sites import follow, refresh, titles


def loaves(count):
    return [
        {
            "post_title": f"Loaf {number}",
            "post_content": f"<p>It's loaf {number} -- and it rose.</p>",
            "post_date": "2024-03-01 10:00:00",
            "tags_input": ["Rye", f"batch {number}"],
        }
        for number in range(count)
    ]


def exported():
    return {line["id"]: line for line in command("export_corpus")}


@pytest.fixture
def requested(monkeypatch):
    urls, get = [], Client.get
    monkeypatch.setattr(Client, "get", lambda *given: urls.append(given[1]) or get(*given))
    return urls


def test_every_page_comes_by_the_address_alone_and_a_later_post_on_refresh(
    wordpress, blogger, signed_in, requested
):
    category = wordpress.php("return wp_insert_term('Q&A', 'category')['term_id'];")
    *_, odd, locked, _draft = wordpress.publish(
        *loaves(105),
        {"post_title": "Salt & <em>time</em>", "tags_input": ["R&D", "C++", "料理"]}
        | {"post_category": [category], "post_content": "Wait."},
        {"post_title": "Locked", "post_content": "Hidden words", "post_password": "pw"},
        {"post_title": "Unfinished", "post_status": "draft"},
    )
    blog = follow(blogger, f"  {wordpress.url.removeprefix('http://')} ")
    posts = exported()
    assert (blog.title, len(posts)) == ("Crust & Crumb", 107)
    assert set(blog.posts.values_list("format", flat=True)) == {"wordpress"}
    assert (posts[str(odd)]["title"], posts[str(odd)]["categories"]) == ("Salt & time", ["Q&A"])
    assert sorted(posts[str(odd)]["tags"]) == ["C++", "R&D", "料理"]
    assert all(len(post["tags"]) == 2 for post in posts.values() if "Loaf" in post["title"])
    assert [id for id, post in posts.items() if post["restricted"]] == [str(locked)]

    requested.clear()
    refresh()
    assert len(requested) == 1
    assert Blog.objects.get().revision == blog.revision

    wordpress.publish({"post_title": "Fresh bagels", "post_content": "Boil them first."})
    refresh()
    assert "Fresh bagels" in signed_in.get(f"{blog.get_absolute_url()}posts/").text
    assert blog.posts.count() == 108
    assert not any("page=2" in url for url in requested)


@pytest.mark.parametrize("permalinks", ["/%year%/%postname%/", ""])
@pytest.mark.parametrize("api_off", [False, True])
def test_the_address_of_a_post_or_a_feed_leads_to_the_whole_blog(
    wordpress, blogger, permalinks, api_off
):
    wordpress.set_options(permalink_structure=permalinks, api_off=api_off)
    first, *_ = wordpress.publish(*loaves(12))
    links = "get_permalink($id), get_feed_link(), get_post_comments_feed_link($id)"
    code = f"$id = $given['id']; return [{links}, get_feed_link('comments_rss2')];"
    for address in wordpress.php(code, id=first):
        blog = follow(blogger, address.replace("&amp;", "&").replace("&#038;", "&"))
        assert (len(titles(blog)), blog.posts.public().count()) == (12, 12), address
        assert blog.subscription.kind == ("feed" if api_off else "api"), address
        blog.delete()


def test_an_export_then_the_api_then_the_feed_is_one_blog_that_keeps_its_decisions(
    wordpress, blogger, signed_in, tmp_path
):
    first, *_, locked, draft = wordpress.publish(
        *loaves(12),
        {"post_title": "Locked", "post_content": "Hidden words", "post_password": "pw"},
        {"post_title": "Unfinished", "post_status": "draft"},
    )
    import_path(wordpress.export(tmp_path / "export.xml"), Destination(blogger))
    blog = Blog.objects.get()
    decide(signed_in, post_url(blog, first), "accept", "levain")
    decide(signed_in, post_url(blog, first), "reject", "yeast")
    decisions = list(Decision.objects.values_list("post__uid", "action"))
    assert len(decisions) == 2

    def facts():
        fields = ("title", "accepted", "categories", "draft", "restricted", "date")
        posts = exported().items()
        return {id: [sorted(post["tags"]), *map(post.get, fields)] for id, post in posts}

    before = facts()
    assert before.keys() >= {str(locked), str(draft)}
    for api_off, summaries in [(False, False), (True, False), (True, True)]:
        wordpress.set_options(api_off=api_off, rss_use_excerpt=summaries)
        assert follow(blogger, wordpress.url) == blog
        assert Subscription.objects.get().kind == ("feed" if api_off else "api")
        assert (facts(), Post.objects.count()) == (before, 14)
        assert exported()[str(locked)]["text"] == "Hidden words"
        assert list(Decision.objects.values_list("post__uid", "action")) == decisions


def test_a_refresh_sees_an_edit_a_scheduled_post_and_one_that_was_withdrawn(wordpress, blogger):
    later = {"post_title": "Scheduled", "post_status": "future", "post_date": "2099-01-01 00:00:00"}
    edited, withdrawn, *_, scheduled = wordpress.publish(*loaves(15), later)
    blog = follow(blogger, wordpress.url)
    code = """global $wpdb; $now = current_time('mysql'); $long_ago = '2020-01-01 00:00:00';
        $wpdb->update($wpdb->posts, ['post_date' => $now, 'post_date_gmt' => $now,
            'post_modified' => $long_ago, 'post_modified_gmt' => $long_ago], ['ID' => $given['a']]);
        wp_publish_post($given['a']);
        wp_update_post(['ID' => $given['b'], 'post_title' => 'Renamed']);"""
    wordpress.php(code, a=scheduled, b=edited)
    refresh()
    assert {"Scheduled", "Renamed"} < set(titles(blog))

    wordpress.php("wp_update_post($given);", ID=withdrawn, post_status="private")
    refresh()
    assert blog.posts.get(uid=withdrawn).state == Post.State.HIDDEN
    assert len(titles(blog)) == 15


def test_a_refresh_sees_a_post_with_old_dates_and_survives_a_change_without_any(wordpress, blogger):
    first, _ = wordpress.publish(*loaves(2))
    blog = follow(blogger, wordpress.url)
    wordpress.php("wp_set_post_tags($given['id'], 'quietly');", id=first)
    refresh()
    assert Subscription.objects.get().error == ""
    wordpress.publish({"post_title": "Old", "post_date": "2011-01-01 00:00:00"})
    refresh()
    assert titles(blog) == ["Loaf 0", "Loaf 1", "Old"]


def test_the_weekly_reading_sees_a_renamed_tag(wordpress, blogger):
    [post] = wordpress.publish(*loaves(1))
    follow(blogger, wordpress.url)
    code = "wp_update_term(get_term_by('name', 'Rye', 'post_tag')->term_id, 'post_tag', $given);"
    wordpress.php(code, name="Roggen")
    Subscription.objects.update(read_in_full_at=timezone.now() - timedelta(days=8))
    refresh()
    assert "Roggen" in exported()[str(post)]["tags"]


def test_a_refresh_turns_to_the_feed_when_the_api_is_switched_off(wordpress, blogger):
    wordpress.publish(*loaves(3))
    blog = follow(blogger, wordpress.url)
    wordpress.set_options(api_off=True)
    wordpress.publish({"post_title": "Fresh bagels", "post_content": "Boil them first."})
    refresh()
    assert titles(blog) == ["Fresh bagels", "Loaf 0", "Loaf 1", "Loaf 2"]
    assert Subscription.objects.values_list("kind", "error").get() == ("feed", "")


def test_an_export_after_the_address_reports_no_change(wordpress, blogger, tmp_path):
    typed = """It's a "wet" dough -- 2x3 folds... in the '90s --- 5" deep.\n\nRye - and salt."""
    wordpress.publish({"post_title": "It's rye - again...", "post_content": typed}, *loaves(2))
    follow(blogger, wordpress.url)
    assert "“wet”" in Post.objects.get(title__contains="again").text
    [blog] = import_path(wordpress.export(tmp_path / "export.xml"), Destination(blogger)).blogs
    assert (blog.updated, blog.unchanged) == (0, 3)
