"""What reaches another blogger, and what never does."""

import pytest
from django.test import Client
from django.urls import reverse

from corpus import services
from corpus.models import Blog, Rename, Tag
from suggestions.engine.methods import POST_METHODS
from suggestions.fitting import training
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, GARDEN, post
from tests.support import METHODS, decide, folder_of, import_posts, offers, post_url, suggested

STARTER = "Warm water and rye flour for a sourdough starter."


@pytest.fixture
def garden(neighbour):
    return import_posts(neighbour, "garden", GARDEN)


@pytest.fixture
def seen_by_neighbour(garden, neighbour):
    client = Client()
    client.force_login(neighbour)
    urls = [
        post_url(garden, "4"),
        garden.get_absolute_url(),
        reverse("review_blog", args=[garden.pk]),
    ]
    return lambda: " ".join(client.get(url).text for url in urls).lower()


def refit():
    training.refit(lambda *_: None)
    run_due_jobs()


def test_an_accepted_tag_reaches_a_second_blog_and_a_drafts_tag_does_not(
    garden, blogger, signed_in, seen_by_neighbour
):
    hidden = [
        post("draft", "Quokka", STARTER, ["draftsecret"], draft=True),
        post("paid", "Quokka", STARTER, ["paidsecret"], restricted=True),
    ]
    bakery = import_posts(blogger, "bakery", BAKERY + hidden)
    run_due_jobs()
    assert "levain" not in seen_by_neighbour()
    decide(signed_in, post_url(bakery, "2"), "accept", "levain")
    decide(signed_in, post_url(bakery, "draft"), "accept", "acceptedsecret")

    for _ in ("before a refit", "after one"):
        for method in METHODS:
            names = suggested(GARDEN[3] | {"blog": "garden"}, method, "--top", 500)
            assert "levain" in names
            assert not any("secret" in name for name in names)
        seen = seen_by_neighbour()
        assert "levain" in seen
        assert not any(word in seen for word in ["secret", "quokka", "sluggish"])
        assert "draftsecret" in offers(signed_in, post_url(bakery, "7"))["autotag"]
        refit()


def test_a_readers_tag_does_not_carry_the_name_that_a_draft_was_given(garden, blogger):
    lines = [
        post("1", "Starter", STARTER, reader=["work"]),
        post("2", "", "", ["work"], draft=True),
    ]
    bakery = import_posts(blogger, "bakery", lines)
    Rename.objects.create(blog=bakery, keys=["work"], name="takeover")
    refit()
    names = suggested(GARDEN[3] | {"blog": "garden"}, "autotag")
    assert "work" in names
    assert "takeover" not in names


@pytest.mark.parametrize("how", ["private", "deleted", "draft", "admin"])
def test_a_withdrawn_post_stops_teaching_at_once(
    garden, blogger, seen_by_neighbour, admin_client, how
):
    lines = [*BAKERY, post("8", "Bread from the garden", GARDEN[3]["text"], ["zzyzx"])]
    bakery = import_posts(blogger, "bakery", lines)
    run_due_jobs()
    assert "zzyzx" in seen_by_neighbour()
    if how == "private":
        services.set_private(bakery, True)
    elif how == "deleted":
        services.delete_blogs(Blog.objects.filter(pk=bakery.pk))
        assert not Tag.objects.filter(key="zzyzx").exists()
    elif how == "draft":
        import_posts(blogger, "bakery", [lines[-1] | {"draft": True}])
    else:
        page = reverse("admin:corpus_post_delete", args=[bakery.posts.get(uid="8").pk])
        admin_client.post(page, {"post": "yes"})
    assert "zzyzx" not in seen_by_neighbour()


@pytest.mark.parametrize("alone", [True, False])
def test_a_private_blog_gets_every_method_and_stays_out_of_the_shared_model(
    request, blogger, signed_in, data_dir, alone
):
    if not alone:
        request.getfixturevalue("garden")
    bakery = import_posts(blogger, "bakery", BAKERY, private=True)
    run_due_jobs()
    shown = offers(signed_in, post_url(bakery, "7"))
    assert all("Sourdough" in shown[method] for method in POST_METHODS)
    assert all(offers(signed_in, reverse("review_blog", args=[bakery.pk])).values())
    [shared] = training.refit(lambda *_: None)
    assert shared.posts == (0 if alone else len(GARDEN))
    assert "pastry" not in (folder_of(shared) / "manifest.json").read_text()
    assert "pastry" not in suggested({"blog": "stranger", "text": BAKERY[4]["text"]}, "autotag")
