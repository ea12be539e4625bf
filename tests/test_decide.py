from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from corpus.models import Tagging
from corpus.services import tag_ids
from suggestions.deciding import decisions
from suggestions.fitting import training
from suggestions.models import Decision, ModelVersion, Receipt, Showing
from suggestions.review import receipts
from tests.samples import BAKERY
from tests.support import METHODS, decide, import_posts, offers, post_url, send, suggested


@pytest.fixture
def url(bakery):
    return post_url(bakery, "7")


def accepted():
    return list(Tagging.objects.current().filter(source="accepted").values_list("name", flat=True))


def test_an_accept_is_a_tagging_and_a_record_of_what_was_shown(signed_in, blogger, url):
    shown = offers(signed_in, url)
    response = decide(signed_in, url, "accept", "rye", column="lsa")
    decision = Decision.objects.get()
    assert accepted() == ["rye"]
    assert decision.ranks == {method: shown[method].index("rye") + 1 for method in METHODS}
    assert (decision.column, decision.position) == ("lsa", decision.ranks["lsa"])
    assert (decision.user, decision.model_version) == (blogger, ModelVersion.objects.get())
    assert [(one["name"], one["verdict"]) for one in response.json()["tags"]] == [
        ("rye", "accepted")
    ]
    assert Showing.objects.count() == 1


def test_repeated_and_simultaneous_clicks_record_once(bakery, blogger):
    choice = decisions.Choice(bakery.posts.get(uid="7").pk, "rye", "accepted")

    def click(_):
        decisions.record(bakery, [choice], blogger)
        connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(click, range(12)))
    assert (Decision.objects.count(), accepted()) == (1, ["rye"])


def test_changes_of_mind_are_appended(signed_in, url):
    for verb in ["accept", "reject", "undo", "undo"]:
        decide(signed_in, url, verb, "rye")
    actions = Decision.objects.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["accepted", "rejected", "undone"]
    assert accepted() == []
    assert all("rye" in names for names in offers(signed_in, url).values())


def test_a_rejection_outlasts_a_refit_and_concerns_one_post(signed_in, url):
    decide(signed_in, url, "reject", "Sourdough")
    training.refit(lambda *_: None, training.When.ALWAYS)
    assert not any("Sourdough" in names for names in offers(signed_in, url).values())
    for method in METHODS:
        line = BAKERY[6] | {"blog": "bakery"}
        assert "Sourdough" not in suggested(line, method)
        assert "Sourdough" in suggested(line | {"id": "other"}, method)


def test_an_accept_counts_before_any_refit(signed_in, url):
    decide(signed_in, url, "accept", "levain")
    line = BAKERY[6] | {"blog": "bakery", "id": "new"}
    assert "levain" in suggested(line, "autotag")
    assert "levain" in suggested(line, "lsa")
    assert ModelVersion.objects.count() == 1


def test_a_typed_tag_takes_the_blogs_spelling(signed_in, url):
    decide(signed_in, url, "accept", "  SOURDOUGH ")
    assert accepted() == ["Sourdough"]


@pytest.mark.parametrize(("name", "cause"), [(" \0", "Type a tag"), ("x" * 201, "200")])
def test_an_unusable_tag_is_refused_with_its_cause(signed_in, bakery, name, cause):
    assert cause in decide(signed_in, post_url(bakery, "1"), "accept", name).text
    assert not Decision.objects.exists()


def test_rejecting_never_removes_an_authors_tag(signed_in, bakery):
    decide(signed_in, post_url(bakery, "1"), "reject", "starter")
    assert Tagging.objects.current().filter(name="starter", source="author").exists()


def test_the_whole_blog_has_decisions_of_its_own(signed_in, bakery, url):
    whole = reverse("review_blog", args=[bakery.pk])
    decide(signed_in, whole, "accept", "pastry")
    decide(signed_in, whole, "reject", "Sourdough")
    assert Tagging.objects.get(source="accepted").post is None
    assert not any("Sourdough" in names for names in offers(signed_in, whole).values())
    assert all("Sourdough" in names for names in offers(signed_in, url).values())


def test_an_accepted_tag_that_reached_the_source_is_shown_once(signed_in, bakery, blogger, url):
    decide(signed_in, url, "accept", "levain")
    import_posts(blogger, "bakery", [BAKERY[6] | {"tags": ["Levain"]}])
    assert len(signed_in.get(url).context["card"]["tags"]) == 1
    listed = signed_in.get(reverse("blog_posts", args=[bakery.pk]), {"q": "reviving"})
    assert listed.text.lower().count(">levain</bdi>") == 1


def test_a_late_replay_does_not_overwrite_a_later_decision(signed_in, url):
    card, token = signed_in.get(url).context["card"], uuid4()
    send(signed_in, card, "accepted", tag="rye", token=token)
    send(signed_in, card, "rejected", tag="rye")
    replayed = send(signed_in, card, "accepted", tag="rye", token=token)
    assert [one["verdict"] for one in replayed.json()["tags"]] == ["rejected"]
    assert (Decision.objects.count(), accepted()) == (2, [])


def test_a_faulty_request_records_nothing(signed_in, bakery, url):
    card, other = (signed_in.get(one).context["card"] for one in (url, post_url(bakery, "1")))
    faults = [{"token": "x"}, {"ticket": ""}, {"ticket": other["ticket"]}, {"account": "another"}]
    answers = [send(signed_in, card, "accepted", tag="rye", **fault) for fault in faults]
    assert [one.status_code for one in answers] == [400, 400, 400, 409]
    assert not any(model.objects.exists() for model in (Decision, Receipt, Showing))


def test_only_a_page_that_was_shown_is_logged_and_only_once(signed_in, url):
    card = signed_in.get(url).context["card"]
    signed_in.get(card["urls"]["next"])
    assert not Showing.objects.exists()
    for _ in range(2):
        send(signed_in, card, "shown")
    logged = Showing.objects.get().offers
    names = {method: [name for name, _ in logged[method]] for method in METHODS}
    assert names == offers(signed_in, url)


def test_an_authors_tag_is_removed_and_restored(signed_in, bakery):
    def verdicts(verb):
        answer = decide(signed_in, post_url(bakery, "1"), verb, "starter").json()
        return {one["name"]: one["verdict"] for one in answer["tags"]}

    assert verdicts("remove") == {"Sourdough": "undone", "starter": "removed"}
    assert verdicts("undo") == {"Sourdough": "undone", "starter": "undone"}


def test_readers_tags_are_shown_once_each_and_the_commonest_first(signed_in, bakery, url):
    names = [f"note {number}" for number in range(30)] + ["Levain", "levain"]
    tags, target = tag_ids([name.lower() for name in names[:-1]]), bakery.posts.get(uid="7")
    Tagging.objects.bulk_create(
        Tagging(blog=bakery, post=target, tag_id=tags[name.lower()], name=name, source="reader")
        for name in names
    )
    shown = {one["name"]: one["readers"] for one in signed_in.get(url).context["card"]["tags"]}
    assert (len(shown), shown["Levain"]) == (12, 2)
    decide(signed_in, url, "accept", "Levain")
    assert accepted() == ["Levain"]


def test_only_old_receipts_are_discarded(signed_in, url):
    decide(signed_in, url, "accept", "rye")
    old = Receipt.objects.get()
    Receipt.objects.update(created_at=timezone.now() - receipts.KEPT_FOR)
    decide(signed_in, url, "reject", "yeast")
    receipts.discard_old_receipts()
    assert Receipt.objects.get() != old
