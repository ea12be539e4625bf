import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from corpus import services
from corpus.models import Blog, Post, Tag
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.admin.support import act, confirm, logged, offered, stored
from tests.samples import BAKERY, post
from tests.support import decide, import_posts, post_url
from tests.web.sites import rss

IMPORT = "/admin/corpus/blog/add/"


def upload():
    return SimpleUploadedFile("posts.jsonl", "\n".join(map(json.dumps, BAKERY)).encode())


def test_a_file_is_imported_for_the_chosen_owner(admin_client, blogger):
    fields = {"owner": "blogger", "file": upload(), "name": "crumbs", "private": "on"}
    assert "is queued for blogger" in admin_client.post(IMPORT, fields, follow=True).text
    assert not Blog.objects.exists()
    run_due_jobs()
    blog = Blog.objects.get()
    assert (blog.owner, blog.name, blog.private, blog.posts.count()) == (blogger, "crumbs", True, 7)
    assert logged()[0][1] == "Started an import for blogger."


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"owner": "nobody", "address": "example.com"}, "No active account"),
        ({"owner": "blogger"}, "Type an address"),
    ],
)
def test_an_import_without_an_owner_or_a_source_is_refused(admin_client, blogger, fields, cause):
    assert cause in admin_client.post(IMPORT, fields).text
    assert not Job.objects.exists()


def test_an_address_is_imported_and_refreshed(admin_client, bakery, neighbour, new_site):
    site = new_site()
    site.pages["/feed"] = rss(site, [1, 2])
    admin_client.post(IMPORT, {"owner": "neighbour", "address": f"{site.url}/feed"})
    run_due_jobs()
    followed = neighbour.blogs.get()
    site.pages["/feed"] = rss(site, [3, 1, 2])
    page = act(admin_client, "refresh", [followed, bakery]).text
    assert "1 blog queued" in page
    assert "active owner: bakery." in page
    run_due_jobs()
    assert followed.posts.count() == 3


def test_an_excluded_blog_stops_teaching_at_once_and_is_still_served(admin_client, bakery, garden):
    secret = [*BAKERY, post("8", "Bread from the garden", BAKERY[0]["text"], ["zzyzx"])]
    import_posts(bakery.owner, "bakery", secret)
    run_due_jobs()
    assert "zzyzx" in offered()
    assert "sourdough" in stored(garden, "4")
    question = act(admin_client, "exclude_blogs", [bakery]).context["question"]
    assert question.counts == {"Public posts": 8, "Public taggings": 12}
    assert "zzyzx" in offered()

    confirm(admin_client, "exclude_blogs", [bakery])
    assert "sourdough" not in stored(garden, "4")
    for _ in ("before a refit", "after one"):
        assert "zzyzx" not in offered()
        assert "zzyzx" in offered(BAKERY[6] | {"blog": "bakery"})
        run_due_jobs()
    act(admin_client, "include_blogs", [bakery])
    run_due_jobs()
    assert "zzyzx" in offered()
    assert logged() == [("bakery", "Excluded."), ("bakery", "Included again.")]


def test_deleting_counts_first_and_takes_only_its_own_names(
    admin_client, signed_in, bakery, garden
):
    decide(signed_in, post_url(bakery, "7"), "reject", "levain")
    decide(signed_in, post_url(bakery, "7"), "accept", "compost")
    Tag.objects.create(key="someone else's stray")
    counts = dict(act(admin_client, "delete_selected", [bakery]).context["model_count"])
    assert counts == {"blogs": 1, "posts": 7, "taggings": 12, "decisions": 2}
    act(admin_client, "delete_selected", [bakery], post="yes")
    left = {"tomatoes", "compost", "mulch", "someone else's stray"}
    assert set(Tag.objects.values_list("key", flat=True)) == left
    assert logged() == [("bakery", "")]


def test_deleting_a_post_takes_the_names_that_only_it_had(bakery):
    services.delete_posts(Post.objects.filter(uid="3"))
    assert not Tag.objects.filter(key="crust").exists()
    assert Tag.objects.filter(key="ovens").exists()


def test_only_its_owner_lists_a_blog(admin_client, bakery):
    fields = {"owner": bakery.owner_id, "name": "bakery", "title": "New", "listed": "on"}
    admin_client.post(reverse("admin:corpus_blog_change", args=[bakery.pk]), fields)
    bakery.refresh_from_db()
    assert (bakery.title, bakery.listed) == ("New", False)
