"""Nothing that is done outside the blind page moves a study's figures."""

import pytest
from django.urls import reverse

from suggestions.feedback.models import Study
from suggestions.many import bulk
from suggestions.models import BulkPlan, Decision
from tests.feedback.support import Review, counts, figures, start_study
from tests.samples import BAKERY
from tests.test_api import client_of, queue, send, verdict


@pytest.fixture
def blind(signed_in, url, researcher):
    start_study(researcher)
    return Review(signed_in, url)


@pytest.fixture
def through_api(bakery):
    def post(**body):
        assert send(client_of(bakery.owner), bakery, "decisions", body).status_code == 200

    return post


@pytest.mark.parametrize(
    "route", ["by_tag_accept", "by_tag_reject", "bulk_plan", "bulk_apply", "bulk_group"]
)
def test_a_tab_that_was_open_is_paused_too(signed_in, bakery, researcher, route):
    plan = bulk.make_plan(bakery, bulk.fresh_run(bakery), bulk.Terms(confidence=30))
    post = bakery.posts.get(uid="7").pk
    fields = {"plan": plan.pk, "kept": "0", "group": "0", "tag": "rye", "post": post}
    start_study(researcher)
    address = reverse(route, args=[bakery.pk])
    if route == "bulk_group":
        answer = signed_in.get(address, fields, headers={"HX-Request": "true"})
        assert (answer["HX-Refresh"], answer.text) == ("true", "")
    else:
        assert "Nothing was changed" in signed_in.post(address, fields).text
    assert not Decision.objects.exists()
    assert list(BulkPlan.objects.values_list("applied", flat=True)) == [False]


@pytest.mark.parametrize("way", ["api", "side by side"])
def test_a_finished_review_stays_as_it_was(blind, researcher, through_api, signed_in, url, way):
    blind.do("rejected", "Sourdough", "pool")
    blind.do("reviewed")
    before = figures(researcher, "posts-blind")
    assert before and "rye" in blind.lists["pool"]
    if way == "api":
        through_api(decisions=[verdict("rye"), verdict("Sourdough")], reviewed=["7"])
    else:
        researcher.post(reverse("stop_study", args=[Study.objects.get().pk]))
        again = Review(signed_in, url)
        again.do("accepted", ["rye", "Sourdough"], "best")
        again.do("reviewed")
    assert figures(researcher, "posts-blind") == before


def test_a_review_stops_counting_at_a_decision_elsewhere(blind, researcher, through_api):
    blind.do("rejected", "Sourdough", "pool")
    through_api(decisions=[verdict("water")])
    blind.do("accepted", "rye", "pool")
    blind.do("reviewed")
    assert set(counts(researcher, "acceptance", "posts-blind").values()) == {(0, 1)}
    assert counts(researcher, "take", "posts-blind") == {}


def test_a_program_does_not_finish_a_review(blind, researcher, through_api):
    blind.do("rejected", "Sourdough", "pool")
    through_api(reviewed=["7"])
    assert counts(researcher, "take", "posts-blind") == {}


@pytest.mark.parametrize("text", [BAKERY[6]["text"], "Rye flour for the sourdough starter."])
def test_a_post_saved_from_draft_is_not_blind(signed_in, bakery, researcher, text):
    start_study(researcher)
    fields = {"title": BAKERY[6]["title"], "text": text}
    saved = signed_in.post(reverse("draft_save", args=[bakery.pk]), fields)
    review = Review(signed_in, saved["Location"])
    review.do("accepted", review.lists["pool"][0], "pool")
    review.do("reviewed")
    assert figures(researcher, "posts-blind") == figures(researcher) == {}


@pytest.mark.parametrize("step", ["skipped", "waiting"])
def test_a_review_stays_finished_when_its_post_is_reopened_later(
    blind, researcher, signed_in, url, step
):
    blind.do("rejected", "Sourdough", "pool")
    blind.do("reviewed")
    before = figures(researcher, "posts-blind")
    researcher.post(reverse("stop_study", args=[Study.objects.get().pk]))
    Review(signed_in, url).do(step)
    assert figures(researcher, "posts-blind") == before


def test_a_draft_gets_no_suggestions_but_keeps_its_chosen_tags(signed_in, bakery, researcher):
    def answer():
        fields = {"text": BAKERY[6]["text"], "step": "type:spelt"}
        return signed_in.post(reverse("draft_suggest", args=[bakery.pk]), fields)

    assert answer().context["offers"]
    start_study(researcher)
    paused = answer()
    assert (paused.context["offers"], paused.context["chosen"]) == ([], [("spelt", "spelt")])
    assert "blind study" in paused.text


@pytest.mark.parametrize("path", ["suggest", "suggest?method=lsa", "suggest/batch"])
def test_the_api_suggests_only_outside_a_study(bakery, researcher, path):
    api, post = client_of(bakery.owner), {"text": BAKERY[6]["text"]}
    body = {"posts": [post]} if "batch" in path else post
    start_study(researcher)
    refusal = send(api, bakery, path, body)
    assert refusal.status_code == 409 and "blind study" in refusal.json()["detail"]
    researcher.post(reverse("stop_study", args=[Study.objects.get().pk]))
    assert send(api, bakery, path, body).status_code == 200


def test_stored_suggestions_are_withheld_from_the_api_and_tidy(signed_in, bakery, researcher):
    api = client_of(bakery.owner)

    def stored():
        return [name for post in queue(api, bakery)["posts"] for name in post["suggested"]]

    def losing(names):
        return signed_in.get(reverse("tidy_never", args=[bakery.pk]), {"tag": names})

    names = stored()
    assert names and losing(names).context["page"]
    start_study(researcher)
    assert not stored() and not losing(names).context["page"]
