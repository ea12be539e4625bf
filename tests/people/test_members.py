from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from corpus.importers.records import Bookmark, Bookmarks
from corpus.importing.bookmarks import attach_bookmarks
from corpus.importing.destination import Destination
from corpus.models import Blog, Membership, Quota
from corpus.writing.models import Connection
from suggestions.api import tokens
from suggestions.deciding import batches
from suggestions.models import Decision
from suggestions.people.models import BlogInvitation
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue
from tests.people.support import act, client_of, invitation, join
from tests.samples import BAKERY
from tests.support import decide, import_posts, post_url, send

FOR_MEMBERS = ["blog", "blog_posts", "resume", "bulk", "tidy", "draft", "history", "members"]
FOR_THE_OWNER = ["blog_settings", "delete_blog", "write_back", "connect_ghost", "invite_member"]


def test_a_link_adds_one_person_and_only_when_they_accept(bakery, neighbour):
    link, client = invitation(bakery), client_of(neighbour)
    assert Client().get(link).url.startswith("/sign-in/")
    assert client_of(bakery.owner).post(link).status_code == 302  # Trying it does not use it up.
    assert "blogger" in client.get(link).text
    assert not Membership.objects.exists()
    client.post(link)
    assert client_of(User.objects.create_user("late")).post(link).status_code == 404
    assert [one.user for one in bakery.memberships.all()] == [neighbour]


@pytest.mark.parametrize("end", ["revoked", "expired", "new owner"])
def test_a_link_ends(bakery, signed_in, neighbour, end):
    link = invitation(bakery)
    if end == "revoked":
        act(signed_in, "revoke_invitation", bakery.pk, BlogInvitation.objects.get().pk)
    elif end == "expired":
        BlogInvitation.objects.update(created_at=timezone.now() - timedelta(days=8))
    else:
        Blog.objects.update(owner=User.objects.create_user("heir"))
    answer = client_of(neighbour).post(link)
    assert answer.status_code == 404
    assert "bakery" not in answer.text


def test_a_member_reviews_until_removed_and_never_acts_as_the_owner(
    bakery, member, neighbour, signed_in
):
    urls = [reverse(name, args=[bakery.pk]) for name in FOR_MEMBERS]
    urls += [post_url(bakery, "7"), reverse("download", args=[bakery.pk, "csv"])]
    assert {member.get(url).status_code for url in urls} == {200}
    assert "Owned by" in member.get("/").text
    for url in (reverse(name, args=[bakery.pk]) for name in FOR_THE_OWNER):
        assert {member.get(url).status_code, member.post(url).status_code} - {405} == {404}, url
        assert url not in member.get(bakery.get_absolute_url()).text
    key = bakery.memberships.get().pk
    assert act(member, "offer_blog", bakery.pk, key).status_code == 404
    card = member.get(post_url(bakery, "7")).context["card"]
    batch = batches.remove(bakery, ["rye"], neighbour)

    act(signed_in, "remove_member", bakery.pk, key)
    assert {member.get(url).status_code for url in urls} == {404}
    assert send(member, card, "accepted", tag="late").status_code == 404
    assert act(member, "undo_batch", batch.pk).status_code == 404
    assert "bakery" not in member.get("/").text


def test_decisions_name_who_made_them_on_pages_and_through_the_api(
    bakery, member, neighbour, signed_in
):
    decide(member, post_url(bakery, "7"), "accept", "bread")
    api = Client(headers={"Authorization": f"Bearer {tokens.make(neighbour, 'editor')}"})
    url = reverse("api:decide", args=[bakery.pk])
    body = {"decisions": [{"id": "1", "tag": "flour", "decision": "accept"}]}
    assert api.post(url, body, "application/json").status_code == 200
    assert [one.user for one in Decision.objects.all()] == [neighbour, neighbour]
    history = signed_in.get(reverse("history", args=[bakery.pk])).text
    assert history.count("by <bdi>neighbour</bdi>") == 2

    act(member, "leave_blog", bakery.pk)
    assert api.post(url, body, "application/json").status_code == 404
    assert Decision.objects.count() == 2


def test_each_person_has_a_place_in_the_queue(bakery, member, signed_in):
    places = {member: "3", signed_in: "5"}
    for client, uid in places.items():
        send(client, client.get(post_url(bakery, uid)).context["card"], "shown")
    for client, uid in places.items():
        assert client.get(reverse("resume", args=[bakery.pk])).context["post"].uid == uid


def test_a_member_sees_the_progress_of_the_shared_blog_only(bakery, member):
    enqueue(Job.Task.GENERATE, bakery.owner_id, blog=bakery.pk + 1)
    assert not member.get(reverse("activity")).context["job"]
    job = enqueue(Job.Task.GENERATE, bakery.owner_id, blog=bakery.pk)
    assert member.get(reverse("activity")).context["job"] == job


def test_a_blog_is_handed_over_by_consent_within_quota_and_without_its_password(
    bakery, member, neighbour, blogger, signed_in
):
    Connection.objects.create(blog=bakery, platform="ghost", sealed_secret=b"key")
    Blog.objects.update(folder="/srv/site")
    assert "not on offer" in act(member, "take_over_blog", bakery.pk).text
    act(signed_in, "offer_blog", bakery.pk, bakery.memberships.get().pk)
    quota = Quota.objects.create(user=neighbour, posts=6)
    assert "would add 7 posts" in act(member, "take_over_blog", bakery.pk).text
    assert Blog.objects.get().owner == blogger

    quota.delete()
    act(member, "take_over_blog", bakery.pk)
    assert Blog.objects.values_list("owner", "folder").get() == (neighbour.pk, "")
    assert Membership.objects.values_list("user", "offered").get() == (blogger.pk, False)
    assert not Connection.objects.exists()
    assert signed_in.get(reverse("blog_settings", args=[bakery.pk])).status_code == 404


def test_an_offer_can_be_declined(bakery, member, signed_in):
    act(signed_in, "offer_blog", bakery.pk, bakery.memberships.get().pk)
    act(member, "end_offer", bakery.pk)
    assert "not on offer" in act(member, "take_over_blog", bakery.pk).text


def test_private_bookmarks_never_reach_another_member(blogger, neighbour):
    url = "https://bakery.example/starter"
    blog = import_posts(blogger, "bakery", [BAKERY[0] | {"url": url}])

    def bookmark(tag):
        marks = Bookmarks(items=[Bookmark(url=url, tags=(tag,), private=True)])
        attach_bookmarks(marks, Destination(blogger))

    bookmark("earlier-secret")
    assert "earlier-secret" in client_of(blogger).get(post_url(blog, "1")).text
    join(blog, member := client_of(neighbour))
    bookmark("later-secret")
    assert "-secret" not in member.get(post_url(blog, "1")).text
