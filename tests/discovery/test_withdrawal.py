"""What is shown, and how soon it stops being shown."""

import random

import pytest
from django.db import transaction

from corpus import moderation, services
from corpus.changes import touch
from corpus.models import Blog, Post, Tagging
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.discovery import asking, reader_tags, upkeep
from suggestions.discovery.models import Entry, Handle, Pending, Profile, Topic, Use
from tagger_site.locks import lock
from tests.discovery.support import (
    about,
    client_of,
    counts,
    give,
    listed,
    person,
    set_settings,
    tag_page,
    titles,
)
from tests.samples import BAKERY
from tests.support import import_posts

pytestmark = pytest.mark.django_db(transaction=True)


@transaction.atomic
def change(blog, rows, **fields):
    rows.update(**fields)
    touch([blog.pk], posts=True)


def test_a_blog_is_listed_only_when_its_owner_lists_it(blogger, neighbour, client):
    blog = import_posts(blogger, "bakery", BAKERY)
    page = f"/discover/blogs/{blog.pk}/"
    assert (
        client_of(neighbour).post(f"/blogs/{blog.pk}/settings/", {"listed": 1}).status_code == 404
    )
    assert client.get(page).status_code == 404
    assert page in set_settings(blog, listed="on").text
    assert "Apple tart" in client.get(page).text
    assert "never listed" in set_settings(blog, listed="on", private="on").text
    assert not Blog.objects.get().listed


@pytest.mark.parametrize(
    "how", ["unlist", "delete", "erase", "private", "excluded", "demo", "reference", "staged"]
)
def test_a_withdrawn_blog_leaves_nothing_behind(bakery, client, how):
    listed("mill", about("mill", (1, ["rye"])))
    pages = [f"/discover/blogs/{bakery.pk}/", f"/discover/posts/{bakery.posts.first().pk}/"]
    pages.append("/discover/feed/?tag=pastry")
    assert counts("rye") == (2, 2, 2)
    assert {client.get(page).status_code for page in pages} == {200}
    if how == "unlist":
        set_settings(bakery)
    elif how == "delete":
        services.delete_blogs(Blog.objects.filter(pk=bakery.pk))
    elif how == "erase":
        bakery.owner.delete()
    else:
        change(bakery, Blog.objects.filter(pk=bakery.pk), **{how: True})
    assert counts("rye") == (1, 1, 1)
    assert [model.objects.count() for model in (Entry, Use, Topic, Profile)] == [1, 1, 1, 1]
    assert Handle.objects.count() == 2
    assert {client.get(page).status_code for page in pages} == {404}


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (Post, {"draft": True}),
        (Post, {"restricted": True}),
        (Post, {"state": "hidden"}),
        (Blog, {"staged_after": 0}),
        (Tagging, {"private": True}),
        (Tagging, {"removed": True}),
        (Tagging, {"withdrawn_at": "2024-01-01T00:00Z"}),
    ],
)
def test_only_public_posts_and_taggings_count(bakery, model, fields):
    rows = {Post: {"uid": "6"}, Blog: {}, Tagging: {"post__uid": "6"}}[model]
    change(bakery, model.objects.filter(**rows), **fields)
    assert tag_page("apples").status_code == 404
    assert model is Blog or counts("pastry") == (1, 1, 1)


def test_renames_merges_and_bans_apply_and_can_be_undone(bakery):
    mill = listed("mill", about("mill", (1, ["grain"]), (1, ["secale"])))
    renamed = batches.rename(mill, ["grain"], "Rye", mill.owner)
    assert (counts("rye"), titles("grain")) == ((2, 2, 2), [])
    moderation.merge(list(moderation.tags_named(["secale"])), "rye")
    assert counts("rye") == counts("secale") == (2, 2, 3)
    moderation.set_banned(list(moderation.tags_named(["rye"])), True)
    assert titles("rye") == titles("secale") == []
    assert [entry.name for entry in Entry.objects.filter(blog=mill)] == []
    moderation.set_banned(list(moderation.tags_named(["rye"])), False)
    batches.undo(renamed, mill.owner)
    assert (counts("rye"), titles("grain")) == ((2, 2, 2), ["mill 0"])


def test_a_change_leaves_the_indexing_to_a_worker_and_pages_wait_for_it(bakery, monkeypatch):
    monkeypatch.setattr(asking, "_PATIENCE", 0)
    set_settings(bakery)
    assert Entry.objects.exists()
    with lock("discovery"):
        assert tag_page("rye").status_code == 503
    upkeep.catch_up()
    assert not Pending.objects.exists()
    assert tag_page("rye").status_code == 404


def whole_index():
    def rows(model, *columns):
        return set(map(repr, model.objects.values_list(*columns)))

    tagged = ("topic__key", "blog", "name", "authored", "accepted", "readers", "voice", "rank")
    return set().union(
        rows(Entry, *tagged, "post", "focus", "fresh"),
        rows(Use, *tagged, "posts", "fit"),
        rows(Topic, "key", "name", "people", "blogs", "posts", "reach"),
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes_leaves_the_index_as_a_fresh_start_would(seed):
    dice, names = random.Random(seed), ["a", "b", "c", "d", "e", "f", "g"]
    runs = [(1, dice.sample(names, 5)) for _ in range(14)]
    blogs = [listed(f"b{n}", about("b", *runs[n:]), person(f"owner{n % 2}")) for n in range(3)]
    for _ in range(40):
        blog, name, reader = dice.choice(blogs), dice.choice(names), person(dice.choice("xyz"))
        target, step = blog.posts.get(uid=dice.choice("012")), dice.randrange(10)
        if step < 4:
            give(reader, blog, dice.choice([target.uid, target.uid, None]), name)
        elif step < 7:
            action = dice.choice(["accepted", "rejected", "removed", "undone"])
            record(blog, [Choice(target.pk, name, action)], blog.owner)
        elif step == 7:
            batches.rename(blog, [name], dice.choice(names), blog.owner)
        elif step == 8:
            change(blog, Post.objects.filter(pk=target.pk), draft=not target.draft)
        elif given := reader_tags.given_by(reader).first():
            reader_tags.take_back(given)
        upkeep.catch_up()
    kept = whole_index()
    for ticked in ({}, {"listed": "on"}):
        for blog in blogs:
            set_settings(blog, **ticked)
        upkeep.catch_up()
    assert len(kept) > 100
    assert kept ^ whole_index() == set()
