from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from corpus import moderation
from corpus.models import Blog, Membership, Tagging
from corpus.vocabulary import vocabulary
from corpus.writing.pending import seems_unwritten
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.discovery import reader_tags
from tests.discovery.support import (
    about,
    blogs,
    client_of,
    counts,
    give,
    listed,
    person,
    set_settings,
    titles,
)
from tests.samples import BAKERY, post

READERS = Tagging.objects.filter(source="reader")


def rule(blog, uid, name, action):
    record(blog, [Choice(uid and blog.posts.get(uid=uid).pk, name, action)], blog.owner)


def test_a_readers_tag_reaches_the_owner_as_a_suggestion_only(bakery, neighbour, signed_in):
    def waiting():
        page = signed_in.get(reverse("blog_posts", args=[bakery.pk]), {"tab": "readers"})
        return [(one.title, one.from_readers) for one in page.context["page"]]

    def overview():
        return signed_in.get(bakery.get_absolute_url()).text

    give(neighbour, bakery, "5", "Butter")  # The post has it already.
    assert "Readers have suggested" not in overview()
    give(neighbour, bakery, "6", "autumn")
    give(neighbour, bakery, None, "baking")
    assert (titles("autumn"), blogs("baking")) == (["Apple tart"], ["bakery"])
    assert set(READERS.values_list("user", flat=True)) == {neighbour.pk}
    assert "autumn" not in vocabulary(bakery)
    assert not seems_unwritten(bakery)
    assert waiting() == [("Apple tart", ["autumn"])]
    assert ">1 post</a> and <a" in overview()
    rule(bakery, "6", "autumn", "accepted")
    rule(bakery, None, "baking", "rejected")
    assert waiting() == []
    assert "Readers have suggested" not in overview()


def test_only_the_reader_can_take_a_tag_back(bakery, neighbour, signed_in):
    for _ in range(2):
        give(neighbour, bakery, "6", "autumn, Autumn")
    address = reverse("discover_take_back", args=[READERS.get().pk])
    assert signed_in.post(address).status_code == 404
    before = Blog.objects.get().text_revision
    assert "took back" in client_of(neighbour).post(address, follow=True).text
    assert titles("autumn") == []
    assert Blog.objects.get().text_revision != before
    give(neighbour, bakery, "6", "autumn")
    assert titles("autumn") == ["Apple tart"]


def test_a_tag_on_an_unlisted_blog_can_still_be_taken_back(bakery, neighbour):
    give(neighbour, bakery, "6", "autumn")
    reader = client_of(neighbour)
    assert "Apple tart" in reader.get("/discover/mine/").text
    set_settings(bakery)
    page, address = reader.get("/discover/mine/"), f"/discover/mine/{READERS.get().pk}/take-back/"
    assert "Apple tart" not in page.text
    assert address in page.text
    assert "None yet" in reader.post(address, {"from_list": ""}, follow=True).text


def test_a_rejected_tag_stays_out_with_its_twins(bakery, neighbour):
    give(neighbour, bakery, "6", "cake")
    give(person("third"), bakery, "6", "cakes")
    rule(bakery, "6", "cake", "rejected")
    assert titles("cake") == titles("cakes") == []
    for name in ("cake", "CAKES"):
        assert "declined" in give(person("fourth"), bakery, "6", f"fine, {name}").text
    assert titles("fine") == []
    rule(bakery, "6", "cake", "undone")
    assert titles("cake") == titles("cakes") == ["Apple tart"]
    batches.note(bakery, batches.Kind.NEVER, ["cake"], bakery.owner)
    assert titles("cake") == []


def test_a_rename_cannot_turn_a_readers_word_into_a_drafts(blogger, neighbour):
    blog = listed("bakery", [*BAKERY, post("d", "Plan", "Text.", ["work"], draft=True)], blogger)
    give(neighbour, blog, "5", "work")
    batches.rename(blog, ["work"], "takeover", blogger)
    batches.rename(blog, ["ovens"], "stoves", blogger)
    assert "takeover" not in give(neighbour, blog, "6", "work").text
    assert titles("takeover") == []
    give(neighbour, blog, "6", "ovens")
    assert "Apple tart" in titles("stoves")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" , ", "Type a tag"),
        ("x" * 61, "at most 60 characters"),
        (",".join("abcdefghijk"), "at most 10 tags"),
        ("fine, Pills", "declined"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(bakery, neighbour, typed, cause):
    moderation.set_banned(list(moderation.tags_named(["pills"])), True)
    response = give(neighbour, bakery, "6", typed)
    assert response.status_code == 400
    assert cause in response.text
    assert f'value="{typed}"' in response.text
    assert not READERS.exists()


def test_the_daily_limit_counts_tags_taken_back(bakery, neighbour, monkeypatch):
    monkeypatch.setattr(reader_tags, "MOST_PER_DAY", 3)
    give(neighbour, bakery, "5", "a, b, c")
    reader_tags.take_back(READERS.first())
    assert "in 24 hours" in give(neighbour, bakery, "6", "d").text
    READERS.update(created_at=F("created_at") - timedelta(days=1))
    assert give(neighbour, bakery, "6", "d").status_code == 302


def test_visitors_owners_and_unlisted_posts_are_refused(blogger, neighbour, client):
    blog = listed("bakery", [*BAKERY, post("d", "Plan", "Text.", draft=True)], blogger)
    assert client.post(f"/discover/blogs/{blog.pk}/tag/", {"tags": "a"}).url.startswith("/sign-in/")
    assert give(blogger, blog, "6", "a").status_code == 400
    assert give(neighbour, blog, "d", "a").status_code == 404
    set_settings(blog)
    assert {give(neighbour, blog, uid, "a").status_code for uid in ("6", None)} == {404}
    assert not READERS.exists()


def test_one_reader_cannot_flood_a_tag(neighbour):
    listed("hive", about("hive", (3, ["bees"]), (9, [])))
    for name in ("ann", "bob", "cat"):
        blog = listed(name, about(name, (8, [])))
        for uid in range(8):
            give(neighbour, blog, str(uid), "bees")
    listed("late", about("late", (1, ["bees"]), (30, [])))
    assert counts("bees")[0] == 3
    assert blogs("bees") == ["hive", "ann", "late", "bob", "cat"]
    assert titles("bees")[0] == "hive 2"
    assert "late 0" in titles("bees")[:4]
    assert len(titles("bees", show="newest")) == 3 + 1 + 10


def test_erased_readers_count_as_one_person(bakery):
    for name in "xyz":
        give(person(name), bakery, "6", "autumn")
    assert counts("autumn")[0] == 3
    for name in "xy":
        person(name).delete()
    assert counts("autumn")[0] == 2


def test_a_banned_tag_shows_as_declined_among_those_given(bakery, neighbour):
    give(neighbour, bakery, "6", "casino, autumn")
    moderation.set_banned(list(moderation.tags_named(["casino"])), True)
    page = client_of(neighbour).get(reverse("discover_mine")).text
    assert "casino</bdi> <small>declined" in page
    assert page.count("declined") == 1


def test_a_member_is_sent_to_the_review_and_not_called_the_owner(bakery, neighbour):
    Membership.objects.create(blog=bakery, user=neighbour)
    page = client_of(neighbour).get(reverse("discover_post", args=[bakery.posts.first().pk])).text
    assert "You look after this post" in page
