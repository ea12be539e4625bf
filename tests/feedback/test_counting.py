"""What the dashboard counts, and what it leaves out."""

import pytest
from django.urls import reverse

from corpus.models import Blog
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record, revert
from suggestions.feedback.rates import Design, by_version
from suggestions.models import Decision, ModelVersion
from tests.feedback.support import Review, counts, figures
from tests.support import METHODS


@pytest.fixture
def review(signed_in, url):
    """Only LSA's list is in view."""
    return Review(signed_in, url, "lsa")


def test_only_lists_that_were_in_view_have_the_credit(review, researcher):
    assert all("rye" in names for names in review.lists.values())
    review.do("accepted", "rye", "lsa")
    review.do("rejected", "Sourdough", "autotag")
    assert counts(researcher, "acceptance") == {"lsa": (1, 2), "autotag": (0, 1)}
    [version] = ModelVersion.objects.values_list("pk", flat=True)
    same = {Design(blind=False, whole=False): list(figures(researcher).values())}
    assert by_version([version, version + 1]) == {version: same, version + 1: {}}


def test_what_is_left_alone_counts_only_once_the_post_is_finished(review, researcher):
    review.do("accepted", "rye", "lsa")
    for step in ("skipped", "reviewed", "waiting"):
        review.do(step)
        expected = {"lsa": (1, len(review.lists["lsa"]))} if step == "reviewed" else {}
        assert counts(researcher, "take") == expected
        assert counts(researcher, "acceptance") == {"lsa": (1, 1)}


def test_a_changed_mind_counts_once_across_reloads(review, signed_in, url, researcher):
    review.do("accepted", "rye", "lsa")
    again = Review(signed_in, url, "lsa")
    assert "rye" not in again.lists["lsa"]
    again.do("rejected", "rye")
    again.do("reviewed")
    seen = len({*review.lists["lsa"], *again.lists["lsa"]})
    assert counts(researcher, "acceptance") == {"lsa": (0, 1)}
    assert counts(researcher, "take") == {"lsa": (0, seen)}
    again.do("undone", "rye")
    assert counts(researcher, "acceptance") == {}
    assert counts(researcher, "take") == {"lsa": (0, seen)}


def test_an_undo_from_history_brings_the_earlier_decision_back(review, bakery, researcher):
    review.do("accepted", "rye", "lsa")
    review.do("rejected", "rye", "lsa")
    revert(bakery, Decision.objects.filter(action="rejected"), bakery.owner)
    assert counts(researcher, "acceptance") == {"lsa": (1, 1)}
    removal = batches.remove(bakery, ["rye"], bakery.owner)
    assert counts(researcher, "acceptance") == {}
    batches.undo(removal, bakery.owner)
    assert counts(researcher, "acceptance") == {"lsa": (1, 1)}


def test_a_renamed_tag_is_still_the_one_that_was_shown(review, bakery, researcher):
    review.do("accepted", "rye", "lsa")
    batches.rename(bakery, ["rye"], "rye flour", bakery.owner)
    review.do("rejected", "rye flour")
    assert counts(researcher, "acceptance") == {"lsa": (0, 1)}


def test_typed_bulk_and_file_decisions_are_no_evidence(review, bakery, researcher):
    post = review.board.showing.post_id
    review.do("accepted", "never offered")
    review.do("reviewed")
    record(bakery, [Choice(post, "rye", "accepted")], bakery.owner)
    batches.decide_together(bakery, "bulk", [Choice(post, "Sourdough", "accepted")], bakery.owner)
    assert counts(researcher, "acceptance") == {}
    assert counts(researcher, "take") == {"lsa": (0, len(review.lists["lsa"]) - 2)}


def test_the_less_likely_line_does_not_count(signed_in, url, researcher):
    review = Review(signed_in, url, "best")
    offers = review.board.columns[0].offers
    review.do("accepted", next(one.name for one in offers if one.runner_up), "best")
    review.do("reviewed")
    assert counts(researcher, "take") == {"best": (0, sum(not one.runner_up for one in offers))}


def test_one_key_counts_for_what_was_in_view_and_can_be_left_out(review, researcher):
    review.do("accepted", ["rye", "Sourdough"], "best", way="confident")
    assert counts(researcher, "acceptance") == {"lsa": (2, 2)}
    assert counts(researcher, "acceptance", singly="on") == {}


@pytest.mark.parametrize("flag", ["demo", "excluded"])
def test_demo_and_excluded_blogs_do_not_count(review, researcher, flag):
    Blog.objects.update(**{flag: True})
    review.do("accepted", "rye", "lsa")
    assert figures(researcher) == {}


def test_whole_blogs_are_apart(signed_in, bakery, researcher):
    review = Review(signed_in, reverse("review_blog", args=[bakery.pk]), "autotag")
    assert list(review.lists) == METHODS
    review.do("accepted", review.lists["autotag"][0], "autotag")
    assert figures(researcher) == {}
    expected = {"autotag": (1, len(review.lists["autotag"]))}
    assert counts(researcher, "take", "whole-blogs-side-by-side") == expected


def test_an_erased_account_takes_its_outcomes_along(review, blogger, researcher):
    review.do("accepted", "rye", "lsa")
    assert figures(researcher)
    blogger.delete()
    assert figures(researcher) == {}


def test_places_that_the_page_never_had_are_ignored(review, researcher):
    review.seen = "lsa:1 lsa:0 lsa:99 pool:1 best:x : \0"
    review.do("reviewed")
    assert counts(researcher, "take") == {"lsa": (0, 1)}
