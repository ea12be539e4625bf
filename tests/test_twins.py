"""Banning or removing a stray `js` leaves the blog its `JavaScript`."""

import pytest
from django.urls import reverse

from suggestions.asking.scoring import Corpus, Scorer
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.deciding.reader_suggestions import awaiting_owner
from suggestions.many.generation import generate
from suggestions.models import Preview
from tagger_site.jobs.runner import run_due_jobs
from tests.discovery.support import give, listed, titles
from tests.samples import BAKERY, post
from tests.support import offers, post_url
from tests.test_by_tag import listed as found
from tests.test_by_tag import search

TEXT = "JavaScript closures and promises make JavaScript callbacks in the browser simple."
CODE = [
    *(post(f"c{n}", f"Closures {n}", f"{TEXT} Part {n}.", ["JavaScript"]) for n in range(3)),
    post("stray", "Callbacks", TEXT, ["js"]),
    post("other", "Callbacks again", TEXT, ["js"]),
    post("bare", "Notes", "Notes on the week."),
    post("draft", "Plan", "Not yet.", ["Kubernetes"], draft=True),
]


@pytest.fixture
def blog(blogger):
    return listed("code", [*BAKERY, *CODE], blogger)


def decide(blog, uid, name, action):
    record(blog, [Choice(blog.posts.get(uid=uid).pk, name, action)], blog.owner)


def ban(blog, name):
    batches.note(blog, batches.Kind.NEVER, [name], blog.owner)


def test_readers_may_give_a_banned_tags_twin_while_a_public_post_has_it(blog, neighbour):
    for name in ("js", "k8s"):
        ban(blog, name)
    for name in ("js", "java-script", "Kubernetes"):
        assert "declined" in give(neighbour, blog, "bare", name).text
    give(neighbour, blog, "bare", "JavaScript")
    assert "Notes" in titles("JavaScript")
    batches.remove(blog, ["JavaScript"], blog.owner)
    assert titles("JavaScript") == []


@pytest.mark.parametrize("by", ["blogger", "operator"])
def test_the_owner_is_offered_what_readers_gave_by_the_same_rule(
    blog, neighbour, signed_in, admin_client, by
):
    give(neighbour, blog, "bare", "js, java-script, JavaScript")
    give(neighbour, blog, "1", "js")
    for action in ("rejected", "undone"):
        decide(blog, "1", "js", action)
    if by == "blogger":
        ban(blog, "js")
    else:
        admin_client.post(reverse("admin:ban_names"), {"names": "js", "confirmed": "yes"})
    bare = blog.posts.get(uid="bare")
    tags = signed_in.get(bare.get_absolute_url()).context["card"]["tags"]
    assert [one["name"] for one in tags] == ["JavaScript"]
    assert awaiting_owner(blog) == {bare.pk}
    assert signed_in.get(reverse("history", args=[blog.pk])).status_code == 200


def spellings(client, blog, uid):
    """Those that every method, the stored suggestions and By tag offer for the post."""
    blog.refresh_from_db()
    generate(blog, lambda *_: None)
    pk, names = blog.posts.get(uid=uid).pk, {"js", "JavaScript"}
    lists = [
        *offers(client, post_url(blog, uid)).values(),
        [name for name, _ in Preview.objects.get(post=pk).tags],
        [name for name in names if pk in found(search(client, blog, name))],
    ]
    return [sorted(names.intersection(one)) for one in lists]


def test_removing_a_stray_spelling_leaves_the_commoner_one_on_offer(blog, signed_in):
    run_due_jobs()
    decide(blog, "stray", "js", "removed")
    assert spellings(signed_in, blog, "stray") == [["JavaScript"]] * 6
    assert not Scorer(Corpus(), blog).view().wishes.rejections
    decide(blog, "stray", "JavaScript", "rejected")
    assert not any(spellings(signed_in, blog, "stray"))


def test_removing_the_commoner_spelling_bars_the_stray_one(blog, signed_in):
    run_due_jobs()
    decide(blog, "c0", "JavaScript", "removed")
    assert not any(spellings(signed_in, blog, "c0"))


def test_a_removal_makes_no_way_for_a_banned_spelling(blog, signed_in):
    run_due_jobs()
    ban(blog, "JavaScript")
    decide(blog, "stray", "js", "removed")
    assert not any(spellings(signed_in, blog, "stray"))


def test_the_commoner_spelling_does_not_become_the_stray_by_being_removed(blog, signed_in):
    run_due_jobs()
    batches.remove(blog, ["JavaScript"], blog.owner)
    assert not any(spellings(signed_in, blog, "c0"))
