import random

import pytest

from corpus.models import Tagging
from corpus.vocabulary import vocabulary
from suggestions.asking.fresh_taggings import own_taggings
from suggestions.asking.snapshots import read_taggings
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record, revert
from suggestions.deciding.standings import standings
from suggestions.fitting import training
from suggestions.models import Batch, Decision
from tests.samples import BAKERY, post
from tests.support import METHODS, command, import_posts, suggested

POSTS = [
    post("1", "Closures", "closures in js", ["js", "web"]),
    post("2", "Promises", "promises in js", ["JavaScript", "js"]),
    post("3", "Grids", "grids in css", ["css"]),
]


@pytest.fixture
def blog(blogger):
    return import_posts(blogger, "code", POSTS)


def tags(blog):
    uids = dict(blog.posts.order_by("uid").values_list("pk", "uid"))
    found = standings(blog, list(uids))
    return {
        uid: sorted(one.name for one in found[pk].values() if one.present)
        for pk, uid in uids.items()
    }


def test_a_merge_is_laid_over_the_authors_tags_and_outlasts_an_import(blog, blogger):
    batch = batches.rename(blog, ["js"], "JavaScript", blogger)
    assert batches.rename(blog, ["js"], "JavaScript", blogger) is None
    import_posts(blogger, "code", [*POSTS, post("4", "Modules", "modules", ["JS"])])
    merged = {"1": ["JavaScript", "web"], "2": ["JavaScript"], "3": ["css"], "4": ["JavaScript"]}
    assert tags(blog) == merged
    assert command("export_corpus")[0]["tags"] == ["js", "web"]
    batches.undo(batch, blogger)
    assert tags(blog)["2"] == ["JavaScript", "js"]


def test_renames_chain_and_can_go_back(blog, blogger):
    first = batches.rename(blog, ["js"], "JavaScript", blogger)
    batches.rename(blog, ["JavaScript"], "ECMAScript", blogger)
    batches.rename(blog, ["web"], "js", blogger)
    assert tags(blog)["1"] == ["ECMAScript"]
    batches.rename(blog, ["ECMAScript"], "JS", blogger)
    assert tags(blog)["1"] == tags(blog)["2"] == ["JS"]
    batches.undo(first, blogger)
    assert tags(blog)["3"] == ["css"]


def test_an_old_name_means_the_new_one(blog, blogger):
    batches.rename(blog, ["js"], "JavaScript", blogger)
    record(blog, [Choice(blog.posts.get(uid="3").pk, "js", "accepted")], blogger)
    assert tags(blog)["3"] == ["JavaScript", "css"]


def test_a_removal_spares_the_source_and_its_undo_restores_accepts_too(blog, blogger):
    record(blog, [Choice(blog.posts.get(uid="3").pk, "js", "accepted")], blogger)
    before = tags(blog)
    batch = batches.remove(blog, ["js"], blogger)
    import_posts(blogger, "code", POSTS)
    assert "js" not in vocabulary(blog)
    assert Tagging.objects.current().filter(name="js", source="author").count() == 2
    batches.undo(batch, blogger)
    assert tags(blog) == before


def test_undoing_a_bulk_accept_spares_later_decisions(blog, blogger):
    first, second, _ = blog.posts.order_by("uid").values_list("pk", flat=True)
    choices = [Choice(first, "code", "accepted"), Choice(second, "code", "accepted")]
    batch = batches.decide_together(blog, Batch.Kind.BULK, choices, blogger)
    assert batches.decide_together(blog, Batch.Kind.BULK, choices, blogger) is None
    assert {one.weight for one in read_taggings(Tagging.objects.filter(name="code"))} == {0.5}
    record(blog, [Choice(second, "code", "rejected")], blogger)
    batches.undo(batch, blogger)
    now = standings(blog, [first, second])
    assert (now[first]["code"].verdict, now[second]["code"].verdict) == ("undone", "rejected")


@pytest.mark.parametrize("method", METHODS)
def test_suggestions_follow_renames_and_bans(bakery, blogger, neighbour, method):
    import_posts(neighbour, "rival", [one | {"title": f"My {one['title']}"} for one in BAKERY])
    training.refit(lambda *_: None)
    line = BAKERY[6] | {"blog": "bakery", "id": "new"}
    batches.rename(bakery, ["Sourdough"], "Levain bread", blogger)
    names = suggested(line, method, "--top", 30)
    assert "Levain bread" in names
    assert "sourdough" not in map(str.lower, names)
    ban = batches.note(bakery, Batch.Kind.NEVER, ["Levain bread"], blogger)
    assert not {"Levain bread", "Sourdough"} & set(suggested(line, method, "--top", 30))
    batches.undo(ban, blogger)
    assert "Levain bread" in suggested(line, method, "--top", 30)


def test_readers_count_once_and_not_after_a_rejection(blog, blogger, neighbour):
    own = blog.posts.get(uid="3")
    tag = Tagging.objects.filter(name="web").get().tag
    for user in (blogger, neighbour):
        own.taggings.create(blog=blog, tag=tag, name="WEB", source="reader", user=user)
    assert len(read_taggings(Tagging.objects.live().filter(source="reader"))) == 1
    assert vocabulary(blog)["web"].name == "web"
    record(blog, [Choice(own.pk, "web", "rejected")], blogger)
    assert not Tagging.objects.live().filter(source="reader").exists()


@pytest.mark.parametrize("seed", range(12))
def test_any_step_can_be_taken_back(blog, blogger, seed):
    chance, names = random.Random(seed), ["js", "JavaScript", "web", "css", "new", "JS"]
    posts = list(blog.posts.values_list("pk", flat=True))
    for _ in range(25):
        before, name, keep = tags(blog), chance.choice(names), chance.random() < 0.5
        if (kind := chance.random()) < 0.6:
            choice = Choice(chance.choice(posts), name, chance.choice(Decision.Action.values))
            made = [one.pk for one in record(blog, [choice], blogger)]
            if not keep:
                revert(blog, Decision.objects.filter(pk__in=made), blogger)
        else:
            if kind < 0.8:
                batch = batches.remove(blog, [name], blogger)
            else:
                batch = batches.rename(blog, [name], chance.choice(names), blogger)
            if batch and not keep:
                batches.undo(batch, blogger)
        blog.refresh_from_db()
        cached = own_taggings(blog.pk, blog.text_revision).at(blog.revision)
        assert sorted(cached) == sorted(read_taggings(Tagging.objects.live(), own=True))
        now = tags(blog)
        lowered = [{uid: {n.lower() for n in own} for uid, own in t.items()} for t in (before, now)]
        assert keep or lowered[0] == lowered[1]
        assert set().union(*lowered[1].values()) == set(vocabulary(blog))


def test_a_batch_stores_the_same_rows_as_single_decisions(bakery):
    one, other = bakery.posts.order_by("pk")[:2]
    record(bakery, [Choice(one.pk, "crust", "accepted")], bakery.owner)
    choices = [Choice(other.pk, "crust", "accepted")]
    batches.decide_together(bakery, batches.Kind.BULK, choices, bakery.owner)
    single, batched = bakery.decision_set.order_by("pk").values()
    differing = {name for name in single if single[name] != batched[name]}
    assert differing == {"id", "post_id", "batch_id", "created_at"}
    assert single["created_at"] < batched["created_at"]
